/* How a player steers and runs. */
#include "server/game/step.h"

#include "common/base/numbers.h"

void player_place(Player *player, Point tile, PlayerState state)
{
    player->state = state;
    player->timer_ticks = state == PLAYER_SAFE ? SAFE_TICKS : 0;
    player->body = body_at(tile, player->body.dir);
    player->running = false;
    player->wanted = DIR_NONE;
    player->run = (Run){0};
}

void player_obey(const Step *step, int id, Command command)
{
    Player *player = &step->game->players[id];
    player->wanted = command.dir;
    if (step->game->phase == GAME_PLAYING)
        late_turn_try(step->game, player, command);
}

static bool can_go(const Game *game, const Body *body, Direction dir)
{
    if (body_at_centre(body))
        return board_is_open(game->board, body_tile(body, &game->grid), dir);
    return dir == body->dir || dir == direction_opposite(body->dir);
}

static void take_wanted_turn(const Game *game, Player *player)
{
    if (player->wanted == DIR_NONE || !can_go(game, &player->body, player->wanted))
        return;
    if (player->wanted != player->body.dir)
        player->run = (Run){0};
    player->body.dir = player->wanted;
    player->wanted = DIR_NONE;
    player->running = true;
}

void player_move(const Step *step, int id)
{
    Game *game = step->game;
    Player *player = &game->players[id];
    Body *body = &player->body;
    if (player->state == PLAYER_SAFE && --player->timer_ticks <= 0) {
        player->state = PLAYER_ALIVE;
        player->timer_ticks = 0;
    }
    if (body_at_centre(body))
        prizes_collect(step, id, body_tile(body, &game->grid));
    body->effort += EFFORT_PER_PERCENT * (game->power_ticks > 0 ? game->rules.powered_percent
                                                                : game->rules.player_percent);
    /* A player in debt still creeps one unit, so that a turn always shows at once. */
    do {
        take_wanted_turn(game, player);
        if (!player->running || !can_go(game, body, body->dir)) {
            body->effort = min_int(body->effort, 0);
            return;
        }
        body_advance(body, &game->grid, 1);
        body->effort -= EFFORT_PER_UNIT;
        player->run.units++;
        if (body_at_centre(body))
            prizes_collect(step, id, body_tile(body, &game->grid));
    } while (body->effort >= EFFORT_PER_UNIT);
}
