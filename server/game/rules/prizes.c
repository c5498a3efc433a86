#include "server/game/rules/prizes.h"

#include "common/base/numbers.h"
#include "server/game/ghosts/ghost.h"

enum {
    /* In the arcade, fruit appears once 70 and again once 170 of its 244 dots are eaten. Our
     * mazes differ in size, so it appears after the same shares of theirs. */
    ARCADE_FOOD = 244,
    FIRST_FRUIT_FOOD = 70,
    SECOND_FRUIT_FOOD = 170,
    MIN_FOOD_FOR_FRUIT = 30,
    MAX_SAVED_BONUSES = 3,
};

static void credit(Player *player, int points)
{
    player->stats.score += points;
    player->steering.run.gain_units = player->steering.run.units;
}

void prizes_share(const Step *step, GameEvent event)
{
    Game *game = step->game;
    bool had_extra_life = game->score >= EXTRA_LIFE_SCORE;
    bool pays = event.kind == EVENT_DOT || event.kind == EVENT_HIT || !game->stage.overtime;
    event.points = min_int(pays ? event.points * game->multiplier : 0, MAX_SCORE - game->score);
    game->score += event.points;
    int share = event.partner == NOBODY ? 0 : event.points / 2;
    credit(&game->players[event.player], event.points - share);
    if (event.partner != NOBODY) {
        credit(&game->players[event.partner], share);
        game->players[event.player].stats.moves++;
        game->players[event.partner].stats.moves++;
    }
    step_add(step, event);
    if (!had_extra_life && game_mode(game)->clock_ticks == 0 && game->score >= EXTRA_LIFE_SCORE) {
        game->lives++;
        step_add_event(step, EVENT_EXTRA_LIFE, event.player, event.tile, 0);
    }
}

void prizes_award(const Step *step, GameEventKind kind, int player_id, Point tile, int points)
{
    prizes_share(step, (GameEvent){kind, player_id, tile, points, NOBODY});
}

static void offer_fruit_if_due(Game *game)
{
    int total = game->board->food_count;
    int eaten = total - game->food_left;
    if (total >= MIN_FOOD_FOR_FRUIT && (eaten == total * FIRST_FRUIT_FOOD / ARCADE_FOOD ||
                                        eaten == total * SECOND_FRUIT_FOOD / ARCADE_FOOD))
        game->fruit_ticks = FRUIT_TICKS + rng_below(&game->rng, TICKS_PER_SECOND);
}

void prizes_start_power(const Step *step, int ticks)
{
    Game *game = step->game;
    game->ghosts_on_cookie = 0;
    game->teamwork.last_eater = NOBODY;
    game->power_ticks = ticks;
    for (int id = 0; id < game->ghost_count; id++)
        game->ghosts[id].eaten_on_cookie = false;
    if (game->power_ticks > 0)
        ghosts_notify(step, GHOST_HEARS_COOKIE);
}

void prizes_collect(const Step *step, int player_id, Point tile)
{
    Game *game = step->game;
    Player *player = &game->players[player_id];
    if (game->fruit_ticks > 0 && point_equal(tile, game->board->fruit_tile)) {
        game->fruit_ticks = 0;
        prizes_award(step, EVENT_FRUIT, player_id, tile, game->rules.fruit_points);
    }
    if (!tile_is_food(grid_at(&game->grid, tile)))
        return;
    bool cookie = grid_at(&game->grid, tile) == TILE_COOKIE;
    motion_pay_for_meal(&player->body, grid_at(&game->grid, tile), game->rules.player_percent);
    grid_set(&game->grid, tile, TILE_FLOOR);
    game->food_left--;
    player->stats.dots++;
    if (!cookie) {
        game->teamwork.item_dots++;
        game->teamwork.bonus_dots =
            min_int(game->teamwork.bonus_dots + 1, MAX_SAVED_BONUSES * DOTS_PER_BONUS);
    }
    prizes_award(step, cookie ? EVENT_COOKIE : EVENT_DOT, player_id, tile,
                 cookie ? COOKIE_POINTS : DOT_POINTS);
    if (!game_mode(game)->refills) /* there it comes with each new shape */
        offer_fruit_if_due(game);
    if (cookie)
        prizes_start_power(step, game->rules.hunted_ticks);
}

void prizes_age(const Step *step)
{
    Game *game = step->game;
    if (game->fruit_ticks > 0)
        game->fruit_ticks--;
    if (game->power_ticks > 0 && --game->power_ticks == 0)
        ghosts_notify(step, GHOST_HEARS_COOKIE_END);
}
