#include "server/game/bots/bots.h"

#include "common/base/alloc.h"
#include "server/game/bots/jobs.h"
#include "server/game/bots/sight.h"
#include "server/game/rules/team.h"

enum { TILES_PER_SLOW_PLAN = 2048 };

Bots *bots_new(BotManners manners)
{
    Bots *bots = alloc_zeroed(1, sizeof *bots);
    bots->manners = manners;
    return bots;
}

static void free_arrays(Bots *bots)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        free(bots->bot[id].field);
    free(bots->sightings);
    free(bots->forecasts);
    free(bots->threat_steps);
    free(bots->food_steps);
    free(bots->steps);
    free(bots->tiles);
    free(bots->flood.reached);
    free(bots->flood.queue);
}

void bots_free(Bots *bots)
{
    if (bots)
        free_arrays(bots);
    free(bots);
}

static void fit_to_board(Bots *bots, const Game *game)
{
    int area = grid_area(&game->grid);
    free_arrays(bots);
    bots->area = area;
    bots->ghost_count = game->ghost_count;
    bots->rng = (Rng){~game->rng.state};
    bots->holder = NOBODY;
    bots->holder_until_tick = 0;
    bots->sightings = alloc_zeroed((BOT_REACTION_TICKS + 1) * game->ghost_count, sizeof(Sighting));
    bots->forecasts = alloc_zeroed(game->ghost_count, sizeof(Trajectory));
    bots->threat_tick = bots->forecast_tick = -1;
    bots->threat_ghosts = UINT64_MAX;
    bots->threat_steps = alloc_zeroed(area, sizeof(uint16_t));
    bots->food_steps = alloc_zeroed(area, sizeof(uint16_t));
    bots->food_stale_tick = 0;
    bots->steps = alloc_zeroed(area, sizeof(uint16_t));
    bots->tiles = alloc_zeroed(area, sizeof(Point));
    bots->flood.reached = alloc_zeroed(area, sizeof(unsigned));
    bots->flood.queue = alloc_zeroed(area, sizeof(FloodNode));
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Point start = board_player_start(game->board, id);
        bots->bot[id] = (Bot){start, start, .field = alloc_zeroed(area, sizeof(uint16_t))};
    }
}

static void follow_game(Bots *bots, const Game *game)
{
    /* A rush goes up a level with each new shape, but its ghosts stay where they were seen. */
    bool new_maze = bots->level != game->level && !game_mode(game)->refills;
    if (new_maze || bots->area != grid_area(&game->grid) || bots->ghost_count != game->ghost_count)
        fit_to_board(bots, game);
    bots->level = game->level;
    if (bots->food_left != game->food_left)
        bots->last_meal_tick = game->tick;
    bots->food_left = game->food_left;
}

/* The earlier kinds of job have the first pick of the bots. A job with a distance field takes a
 * search of the whole maze, so in a large maze it is kept for several rounds. */
static void hand_out_jobs(const Mind *mind)
{
    Bots *bots = mind->bots;
    int round = game_age_ticks(mind->game) / RETHINK_TICKS;
    bool afresh = round % (1 + bots->area / TILES_PER_SLOW_PLAN) == 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (afresh || !bots->bot[id].job.field)
            bots->bot[id].job = (BotJob){0};
    bot_bosses_dodge(mind);
    if (afresh) {
        bot_callouts_plan(mind);
        bot_orders_plan(mind);
    }
    if (!mind_makes_team_moves(mind))
        return;
    bot_bosses_plan(mind);
    bot_crown_plan(mind);
    if (afresh && !mind->game->fight.boss)
        bot_gates_plan(mind);
    if (game_has_taught(mind->game, GOAL_PINCERS))
        bot_pincers_plan(mind);
    bot_links_plan(mind);
}

void bots_think(Bots *bots, const Game *game, Search *search, const bool is_bot[MAX_PLAYERS],
                Turn turns[MAX_PLAYERS])
{
    const Mind mind = {bots, game, search, is_bot};
    follow_game(bots, game);
    bot_sight_watch(&mind);
    bot_orders_take(&mind);
    if (game->phase != GAME_PLAYING)
        return;
    if (game_age_ticks(game) % RETHINK_TICKS == 0)
        hand_out_jobs(&mind);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &game->players[id];
        if (player_needs_reviving(player) && !team_is_wiped_out(game))
            bot_say(&mind, id, "pick me up!");
        if (!is_bot[id] || !player_is_standing(player))
            continue;
        bool moved_on =
            !point_equal(body_next_tile(&player->body, &game->grid), bots->bot[id].decided_at);
        if (moved_on ||
            (game_age_ticks(game) + (mind_keeps_step(&mind) ? 0 : id)) % RETHINK_TICKS == 0)
            turns[id] = (Turn){bot_route_choose(&mind, id), -1};
    }
}
