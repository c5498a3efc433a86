/* What the parts of the bots share. The bots watch the ghosts in every tick (sight.h), and hand out
 * jobs every few ticks (jobs.h). Each bot then picks its own way (route.c). */
#pragma once

#include "common/terms/callouts.h"
#include "server/game/bots/flood.h"
#include "server/game/bots/skill.h"
#include "server/game/ghosts/ghost.h"

enum { TRAJECTORY_TILES = 8, TICKS_PER_TILE = 4, RETHINK_TICKS = 4 };

/* Where somebody is expected to be after 0, 1, 2 and so on of a player's steps. */
typedef struct {
    Point tiles[TRAJECTORY_TILES];
} Trajectory;

typedef struct {
    Body body;
    Contact contact;
} Sighting;

/* A job for the team's sake. */
typedef struct {
    int worth; /* in tiles of detour, like a prize's; 0 for no job */
    /* A distance field that the bot follows as far as is safe. If this is NULL, the bot makes for
     * `target` by a way that avoids `taken`, or else gives up. */
    const uint16_t *field;
    Point target, taken;
    int caution_tiles; /* extra room that it keeps from ghosts, as it may have to wait */
} BotJob;

typedef struct {
    Point decided_at, goal;
    Trajectory trajectory;
    BotJob job;
    uint16_t *field; /* by tile: memory for its job's field */
    bool is_on_trip; /* to food beyond the gates */
    int trip_dots;   /* that it had eaten when that was last decided */
} Bot;

/* The callouts that the bots are still acting on. */
typedef struct {
    int caller;
    int help_until_tick, cookie_until_tick, wait_until_tick;
    int power_ticks; /* at the last look, to tell when a cookie has been eaten */
} Requests;

/* A callout that lasts. */
typedef struct {
    bool is_given;
    Callout kind;
    int caller;
    Point place; /* where the bot was when it took the order, or when `level` began */
    int level;
} Order;

/* What a bot said last. */
typedef struct {
    const char *words; /* NULL for nothing yet */
    int tick;
    bool is_new;
} Voice;

typedef struct Bots {
    BotManners manners;
    int area, ghost_count; /* what the arrays are sized for */
    int level;
    int food_left, last_meal_tick; /* the team's */
    Rng rng;                       /* its own, so that thinking changes nothing in the game */
    Bot bot[MAX_PLAYERS];
    Voice voices[MAX_PLAYERS];
    Requests requests;
    Order called[MAX_PLAYERS];     /* by caller, until a bot takes it */
    Order orders[MAX_PLAYERS];     /* by bot */
    int holder, holder_until_tick; /* who last stood on a plate, or was sent to one */

    Sighting *sightings; /* a ring of the last ticks, `ghost_count` to each */
    Trajectory *forecasts;
    int threat_tick, forecast_tick; /* when they were last worked out */
    uint16_t *threat_steps; /* by tile: from the nearest deadly ghost, as it is believed to be */
    uint64_t threat_ghosts; /* a bit for each ghost that is in that field */
    uint16_t *food_steps;   /* by tile; worked out only when a flood is cut short */
    int food_stale_tick;

    /* Scratch memory, with one entry for each tile. */
    uint16_t *steps;
    Point *tiles;
    Flood flood;
} Bots;

/* What the bots have to hand while they think in one tick. */
typedef struct {
    Bots *bots;
    const Game *game;
    Search *search;
    const bool *is_bot;
} Mind;

static inline bool mind_makes_team_moves(const Mind *mind)
{
    return mind->bots->manners == BOTS_COOPERATE && game_mode(mind->game)->teamwork;
}

/* Each tick in which somebody turns costs every client a line, and a large team turns very often.
 * So its bots all think in the same ticks, and unless they must, turn round only in some. */
static inline bool mind_keeps_step(const Mind *mind)
{
    return game_team_size(mind->game) > 2;
}

static inline bool mind_is_free(const Mind *mind, int id)
{
    return mind->is_bot[id] && player_is_standing(&mind->game->players[id]) &&
           mind->bots->bot[id].job.worth == 0;
}

static inline int mind_steps_of(const Mind *mind, const uint16_t *steps, int id)
{
    return steps[grid_index(&mind->game->grid, game_player_tile(mind->game, id))];
}

/* The first seat whose cost is the least, or NOBODY if none is below `limit`. */
static inline int cheapest_seat(const int costs[MAX_PLAYERS], int limit)
{
    int best = 0;
    for (int id = 1; id < MAX_PLAYERS; id++)
        if (costs[id] < costs[best])
            best = id;
    return costs[best] < limit ? best : NOBODY;
}

static inline bool mind_has_order(const Mind *mind, int id, Callout kind)
{
    return mind->bots->orders[id].is_given && mind->bots->orders[id].kind == kind;
}

/* Lists them in the bots' `tiles`, and returns their number. */
static inline int mind_list_tiles(const Mind *mind, Tile kind)
{
    const Grid *grid = &mind->game->grid;
    int count = 0;
    for (int i = 0; i < grid_area(grid); i++)
        if (grid->tiles[i] == (char)kind)
            mind->bots->tiles[count++] = grid_point(grid, i);
    return count;
}

/* Walking distances to the nearest of `goals`, as if every gate were open. */
static inline void mind_map_steps_to(const Mind *mind, const Point *goals, int count,
                                     uint16_t *steps)
{
    dijkstra_field(mind->search, mind->game->board->navigation[true].graph, goals, count,
                   STEPS_FAR - 1, steps);
}
