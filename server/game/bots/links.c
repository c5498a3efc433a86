/* How a bot gets a Hunter between itself and a teammate. */

#include <limits.h>

#include "common/grid/link.h"
#include "server/game/bots/jobs.h"
#include "server/game/bots/sight.h"
#include "server/game/modes/stage.h"

enum {
    TRAIL_WORTH = 1,
    NEAR_TILES = 10, /* with no Hunter this near, there is no link to look for */
    /* The room that it leaves on each side of a Hunter. */
    BEHIND_TILES = 2,
    AHEAD_TILES = 1,
};

/* Just behind the Hunter that is nearest to the tile, or with none about, the tile itself. */
static Point find_trail(const Mind *mind, Point prey_tile)
{
    const Grid *grid = &mind->game->grid;
    mind_map_steps_to(mind, &prey_tile, 1, mind->bots->steps);
    Point trail = prey_tile;
    int least_steps = STEPS_FAR;
    for (int id = 0; id < mind->game->ghost_count; id++) {
        const Sighting *seen = &bot_sight_noticed(mind)[id];
        Point tile = body_tile(&seen->body, grid);
        Direction back = direction_opposite(seen->body.dir);
        int steps = mind->bots->steps[grid_index(grid, tile)];
        if (seen->contact == CONTACT_DEADLY && steps < least_steps) {
            least_steps = steps;
            trail = motion_is_open(grid, tile, back) ? grid_neighbour(grid, tile, back) : tile;
        }
    }
    return trail;
}

void bot_links_plan(const Mind *mind)
{
    const Game *game = mind->game;
    if (stage_wanted_move(game) != GOAL_STUNS || game->power_ticks > 0 ||
        game->teamwork.link_ticks >= TICKS_PER_SECOND)
        return;
    const uint16_t *threats = bot_sight_threats(mind, (Point){0}, EVERYWHERE_TILES);
    int room[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        room[id] =
            player_is_standing(&game->players[id]) ? mind_steps_of(mind, threats, id) : INT_MAX;
    int prey = cheapest_seat(room, INT_MAX);
    if (prey == NOBODY || (room[prey] > NEAR_TILES && grid_count(&game->grid, TILE_DOT) > 0))
        return;
    Point trail = find_trail(mind, game_player_tile(game, prey));
    for (int id = 0; id < MAX_PLAYERS; id++) {
        bool is_shut_off =
            game->board->zones && game_player_zone(game, id) != board_zone(game->board, trail);
        if (id == prey || is_shut_off || !mind_is_free(mind, id))
            continue;
        bot_send(mind, id, &trail, 1, TRAIL_WORTH);
        mind->bots->bot[id].job.caution_tiles = 1;
        if (!mind->is_bot[prey])
            bot_say(mind, id, "line up with me!");
    }
}

/* It may not take a tile where a Hunter is expected at about the time when it gets there. */
static bool may_pass(const void *context, const FloodNode *node)
{
    const Mind *mind = context;
    for (int id = 0; id < mind->game->ghost_count; id++) {
        if (bot_sight_noticed(mind)[id].contact != CONTACT_DEADLY)
            continue;
        const Trajectory *trajectory = &bot_sight_forecast(mind)[id];
        for (int step = max_int(node->steps - BEHIND_TILES, 0);
             step <= min_int(node->steps + AHEAD_TILES, TRAJECTORY_TILES - 1); step++)
            if (point_equal(trajectory->tiles[step], node->tile))
                return false;
    }
    return !bot_callouts_spare(mind, node->tile);
}

/* Whether it will have been in line with the teammate for long enough, once it gets there. */
static bool is_armed_by(const Mind *mind, int pair, const Trajectory *mate, const FloodNode *node)
{
    const Game *game = mind->game;
    for (int ticks = 0; link_spans(&game->grid, mate->tiles[node->steps], node->tile);
         ticks += TICKS_PER_TILE, node = &mind->bots->flood.queue[node->from]) {
        if (ticks + TICKS_PER_TILE >= LINK_ARMING_TICKS)
            return true;
        if (node->steps == 0)
            return ticks + TICKS_PER_TILE + game->teamwork.arming.link_ticks[pair] >=
                   LINK_ARMING_TICKS;
    }
    return false;
}

/* Whether, by the time that it gets there, a Hunter will be on its link to a teammate. */
static bool makes_link(const Mind *mind, int id, const Trajectory trajectories[],
                       const FloodNode *node)
{
    const Game *game = mind->game;
    for (int mate = 0; mate < MAX_PLAYERS; mate++) {
        Point end = trajectories[mate].tiles[node->steps];
        if (mate == id || !player_can_team_up(&game->players[mate]) ||
            !is_armed_by(mind, pair_of(id, mate), &trajectories[mate], node))
            continue;
        for (int ghost = 0; ghost < game->ghost_count; ghost++)
            if (ghost >= game_boss(game)->parts &&
                bot_sight_noticed(mind)[ghost].contact == CONTACT_DEADLY &&
                link_covers(end, node->tile, bot_sight_forecast(mind)[ghost].tiles[node->steps]))
                return true;
    }
    return false;
}

/* A short flood that is bolder than the usual one: it trusts the Hunters to go as forecast. */
const FloodNode *bot_links_find(const Mind *mind, int id, Point origin)
{
    const Game *game = mind->game;
    if (!mind_makes_team_moves(mind) || !game_has_taught(game, GOAL_STUNS) ||
        game->teamwork.link_ticks > 0 || mind_has_order(mind, id, CALLOUT_HOLD) ||
        bot_sight_threats(mind, origin, 0)[grid_index(&game->grid, origin)] > NEAR_TILES)
        return NULL;
    Trajectory trajectories[MAX_PLAYERS];
    for (int mate = 0; mate < MAX_PLAYERS; mate++)
        trajectories[mate] = bot_sight_trajectory_of(mind, mate);
    Flood *flood = &mind->bots->flood;
    flood_begin(flood, game, origin);
    for (const FloodNode *node = flood->queue; node < flood->queue + flood->queued; node++) {
        if (makes_link(mind, id, trajectories, node))
            return node;
        if (node->steps + 1 < TRAJECTORY_TILES)
            flood_spread(flood, DIR_UP, mind, may_pass);
    }
    return NULL;
}
