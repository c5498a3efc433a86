#include "server/game/bots/sight.h"

#include <assert.h>

#include "server/game/modes/stage.h"

enum {
    THREAT_RADIUS_TILES = 14,
    LAST_HUNTED_TICKS = 20, /* in which a ghost is as good as a Hunter again */
};

static Sighting *sightings_at(const Bots *bots, int tick)
{
    return bots->sightings + tick % (BOT_REACTION_TICKS + 1) * bots->ghost_count;
}

/* In the dark a bot sees no more than a screen shows. */
static bool is_visible(const Game *game, const Ghost *ghost)
{
    if (!stage_is_dark(game) || ghost->state == GHOST_CHASE)
        return true;
    Point tile = body_tile(&ghost->body, &game->grid);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state != PLAYER_ABSENT &&
            journey_light_reaches(game_player_tile(game, id), tile))
            return true;
    return game->fight.boss && journey_light_reaches(game_ghost_tile(game, 0), tile);
}

void bot_sight_watch(const Mind *mind)
{
    const Game *game = mind->game;
    for (int id = 0; id < game->ghost_count; id++) {
        const Ghost *ghost = &game->ghosts[id];
        sightings_at(mind->bots, game->tick)[id] =
            (Sighting){ghost->body, is_visible(game, ghost) ? ghost_contact(ghost) : CONTACT_NONE};
    }
}

/* The slot after the newest holds the oldest sightings in the ring. */
const Sighting *bot_sight_noticed(const Mind *mind)
{
    return sightings_at(mind->bots, mind->game->tick + 1);
}

static bool is_threat(const Game *game, const Sighting *seen, int id)
{
    return seen->contact == CONTACT_DEADLY ||
           (seen->contact == CONTACT_EDIBLE && game->power_ticks < LAST_HUNTED_TICKS) ||
           (game->ghosts[id].state == GHOST_WAKING && game->fight.ticks < LAST_HUNTED_TICKS);
}

/* Like a person, a bot expects a ghost to have gone on since it was seen, any way that it could. */
static void map_threats(const Mind *mind, uint64_t ghosts)
{
    const Game *game = mind->game;
    Point sources[MAX_GHOSTS * (1 + DIRECTION_COUNT)];
    int count = 0;
    for (uint64_t left = ghosts; left; left &= left - 1) {
        const Body *seen = &bot_sight_noticed(mind)[__builtin_ctzll(left)].body;
        Point tile = body_next_tile(seen, &game->grid);
        Direction ways[DIRECTION_COUNT];
        sources[count++] = tile;
        for (int i = game_ways_on(game, tile, seen->dir, ways); i-- > 0;)
            sources[count++] = grid_neighbour(&game->grid, tile, ways[i]);
    }
    dijkstra_field(mind->search, game_navigation(game)->graph, sources, count, THREAT_RADIUS_TILES,
                   mind->bots->threat_steps);
    mind->bots->threat_tick = game->tick;
    mind->bots->threat_ghosts = ghosts;
}

const uint16_t *bot_sight_threats(const Mind *mind, Point near, int tiles)
{
    static_assert(MAX_GHOSTS <= 64, "Each ghost needs a bit.");
    const Bots *bots = mind->bots;
    const Game *game = mind->game;
    const Sighting *seen = bot_sight_noticed(mind);
    Body spot = body_at(near, DIR_UP);
    int reach_units = (tiles + THREAT_RADIUS_TILES + 2) * UNITS_PER_TILE; /* it goes on by 2 */
    uint64_t ghosts = bots->threat_tick == game->tick ? bots->threat_ghosts : 0;
    for (int id = 0; id < game->ghost_count; id++)
        if (is_threat(game, &seen[id], id) &&
            body_units_apart(&seen[id].body, &spot, &game->grid) <= reach_units)
            ghosts |= UINT64_C(1) << id;
    if (ghosts != bots->threat_ghosts || (ghosts && bots->threat_tick != game->tick))
        map_threats(mind, ghosts);
    return bots->threat_steps;
}

/* One tile on toward the players, without turning round. */
static Point chase_on(const Game *game, const uint16_t *steps, Point tile, Direction *dir)
{
    Direction ways[DIRECTION_COUNT];
    Point best = tile;
    int least_steps = STEPS_FAR + 1;
    for (int i = game_ways_on(game, tile, *dir, ways); i-- > 0;) {
        Point next = grid_neighbour(&game->grid, tile, ways[i]);
        if (steps[grid_index(&game->grid, next)] < least_steps) {
            least_steps = steps[grid_index(&game->grid, next)];
            best = next;
            *dir = ways[i];
        }
    }
    return best;
}

const Trajectory *bot_sight_forecast(const Mind *mind)
{
    Bots *bots = mind->bots;
    const Game *game = mind->game;
    if (bots->forecast_tick == game->tick)
        return bots->forecasts;
    bots->forecast_tick = game->tick;
    Point players[MAX_PLAYERS];
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_is_standing(&game->players[id]))
            players[count++] = game_player_tile(game, id);
    dijkstra_field(mind->search, game_navigation(game)->graph, players, count, THREAT_RADIUS_TILES,
                   bots->steps);
    for (int id = 0; id < game->ghost_count; id++) {
        const Sighting *seen = &bot_sight_noticed(mind)[id];
        Direction dir = seen->body.dir;
        /* It has come about two tiles since it was seen. */
        Point tile = chase_on(game, bots->steps, body_next_tile(&seen->body, &game->grid), &dir);
        for (int step = 0; step < TRAJECTORY_TILES; step++)
            bots->forecasts[id].tiles[step] = tile = chase_on(game, bots->steps, tile, &dir);
    }
    return bots->forecasts;
}

Trajectory bot_sight_trajectory_of(const Mind *mind, int player_id)
{
    if (mind->is_bot[player_id])
        return mind->bots->bot[player_id].trajectory;
    const Game *game = mind->game;
    const Player *player = &game->players[player_id];
    Point tile = body_next_tile(&player->body, &game->grid);
    Trajectory trajectory;
    for (int step = 0; step < TRAJECTORY_TILES; step++) {
        trajectory.tiles[step] = tile;
        if (player->steering.running && motion_is_open(&game->grid, tile, player->body.dir))
            tile = grid_neighbour(&game->grid, tile, player->body.dir);
    }
    return trajectory;
}
