/* What a ghost does in each state. One that wanders or chases is called a Hunter. */
#include <assert.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/terms/characters.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/ghosts/senses.h"

enum {
    RELEASE_SPAN_TICKS = 8 * TICKS_PER_SECOND, /* however many ghosts there are */
    RESPAWN_TICKS = 2 * TICKS_PER_SECOND,
    STUN_TICKS = 4 * TICKS_PER_SECOND,
    SAME_CHOICE_TICKS = 3 * TICKS_PER_SECOND,
    FEAR_TILES = 40, /* beyond which a Hunted ghost only wanders */
    SHY_TILES = 8,   /* the most, with teamwork, where a ghost is often between two players */
    WAKING_TICKS = TICKS_PER_SECOND,
    STALKING_TICKS = 7 * TICKS_PER_SECOND, /* and a second less in each later phase */
    STRIKING_TICKS = TICKS_PER_SECOND / 3,
    PINNED_TICKS = 5 * TICKS_PER_SECOND / 2,
    REELING_TICKS = 3 * TICKS_PER_SECOND / 2,
};

/* The centre that it comes to if it turns round; on a centre, the one before. */
static Point tile_behind(const Game *game, const Ghost *ghost)
{
    return grid_neighbour(&game->grid, body_next_tile(&ghost->body, &game->grid),
                          direction_opposite(ghost->body.dir));
}

static void face_downhill(const Game *game, Ghost *ghost, const uint16_t *steps)
{
    if (steps[grid_index(&game->grid, tile_behind(game, ghost))] <
        steps[grid_index(&game->grid, body_next_tile(&ghost->body, &game->grid))])
        ghost->body.dir = direction_opposite(ghost->body.dir);
}

/* For a state that needs no search: the route is wherever its steering leads. */
static void trace_route(const Step *step, Ghost ahead, Point target, Route *route)
{
    Point tile = body_next_tile(&ahead.body, &step->game->grid);
    route->target = target;
    while (route->length < MAX_ROUTE_TILES && ahead.body.dir != DIR_NONE) {
        route->tiles[route->length++] = tile;
        ahead.body.dir = point_equal(tile, target)
                             ? DIR_NONE
                             : ghost_states[ahead.state].steer(step, &ahead, tile);
        tile = grid_neighbour(&step->game->grid, tile, ahead.body.dir);
    }
}

/* In the box: waits, then walks out through the door. */

static void in_box_enter(const Step *step, Ghost *ghost)
{
    const Game *game = step->game;
    int gap_ticks = min_int(game->rules.release_gap_ticks,
                            RELEASE_SPAN_TICKS / max_int(game->ghost_count - 1, 1));
    ghost->wait_ticks = ghost->transition.reason == REASON_NEW_LEVEL
                            ? game->rules.first_release_ticks + ghost->id * gap_ticks
                            : RESPAWN_TICKS;
}

static Direction in_box_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Board *board = step->game->board;
    return ghost->wait_ticks > 0 ? DIR_NONE : board_downhill(board, board->steps_outside, tile);
}

/* A boss lets out a third of its guard in each phase. */
static bool is_held_back(const Game *game, const Ghost *ghost)
{
    int parts = game_boss(game)->parts;
    return parts > 0 && (ghost->id - parts + 1) * BOSS_PHASES >
                            (game->ghost_count - parts) * (game_boss_phase(game) + 1);
}

static NextState in_box_update(const Step *step, Ghost *ghost)
{
    if (ghost->wait_ticks > 0) {
        ghost->wait_ticks -= ghost->wait_ticks > 1 || !is_held_back(step->game, ghost);
        return STAY;
    }
    /* With no way further out, it is outside, or else it is walled off and wanders there. */
    bool out = body_at_centre(&ghost->body) &&
               in_box_steer(step, ghost, body_tile(&ghost->body, &step->game->grid)) == DIR_NONE;
    if (!out)
        return STAY;
    bool hunted = step->game->power_ticks > 0 && !ghost->eaten_on_cookie;
    return (NextState){hunted ? GHOST_HUNTED : GHOST_WANDER, REASON_LEFT_BOX};
}

/* Hunter, wandering: picks ways at random, and prefers its character's two directions. */

static NextState wander_update(const Step *step, Ghost *ghost)
{
    int prey = senses_nearest_prey(step, ghost, step->game->rules.sight_tiles);
    return prey == NOBODY ? STAY : (NextState){GHOST_CHASE, REASON_SAW_PREY};
}

/* Its random choice at a tile holds for a while, so that clients can be told of its next turn
 * early. */
static Rng choices_at(const Game *game, const Ghost *ghost, Point tile)
{
    uint64_t place = (uint64_t)grid_index(&game->grid, tile) * MAX_GHOSTS + (uint64_t)ghost->id;
    Rng mixer = {place << 32 | (uint64_t)(game_age_ticks(game) / SAME_CHOICE_TICKS)};
    return (Rng){game->rng.state ^ rng_next(&mixer)};
}

static Direction wander_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Game *game = step->game;
    Direction ways[DIRECTION_COUNT];
    int count = game_ways_on(game, tile, ghost->body.dir, ways);
    if (count <= 1)
        return count ? ways[0] : DIR_NONE;
    Rng choices = choices_at(game, ghost, tile);
    Direction way = ways[rng_below(&choices, count)];
    const Character *character = &characters[character_of_ghost(ghost->id)];
    if (way == character->drifts[0] || way == character->drifts[1])
        return way;
    return ways[rng_below(&choices, count)];
}

/* Hunter, chasing: see chase.c. */

static NextState chase_update(const Step *step, Ghost *ghost)
{
    ghost->prey = senses_nearest_prey(step, ghost, senses_chase_tiles(step->game));
    return ghost->prey == NOBODY ? (NextState){GHOST_WANDER, REASON_LOST_PREY} : STAY;
}

static void chase_enter(const Step *step, Ghost *ghost)
{
    int sight_tiles = step->game->rules.sight_tiles;
    ghost->prey = senses_nearest_prey(step, ghost, sight_tiles);
    ghost->transition.prey = ghost->prey;
    ghost->transition.tiles =
        senses_steps(step, ghost->prey, body_tile(&ghost->body, &step->game->grid), sight_tiles);
    face_downhill(step->game, ghost, senses_field(step, ghost->prey, sight_tiles + 1));
}

/* Hunted: climbs the players' distance fields. Only events end it, since the cookie's time is the
 * whole team's. */

static void hunted_enter(const Step *step, Ghost *ghost)
{
    Point ahead = body_next_tile(&ghost->body, &step->game->grid);
    if (senses_steps_to_threat(step, tile_behind(step->game, ghost), FEAR_TILES) >
        senses_steps_to_threat(step, ahead, FEAR_TILES))
        ghost->body.dir = direction_opposite(ghost->body.dir);
}

static Direction hunted_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Game *game = step->game;
    int shy_tiles =
        min_int(game->rules.sight_tiles, game_mode(game)->teamwork ? SHY_TILES : STEPS_FAR);
    /* In a corridor it can only turn round, so it need look no farther than for that. */
    Direction ways[DIRECTION_COUNT];
    bool has_choice = game_ways_on(game, tile, ghost->body.dir, ways) > 1;
    int here = senses_steps_to_threat(step, tile, has_choice ? FEAR_TILES : shy_tiles);
    if (here == STEPS_FAR)
        return wander_steer(step, ghost, tile);
    Direction back = direction_opposite(ghost->body.dir);
    Direction best = DIR_NONE;
    int best_worth = -2;
    for (Direction dir = 0; dir < DIR_NONE; dir++) {
        if (!motion_is_open(&game->grid, tile, dir))
            continue;
        int worth =
            2 * senses_steps_to_threat(step, grid_neighbour(&game->grid, tile, dir), FEAR_TILES);
        /* It turns round only from a player who is near, or it would dither at the farthest spot.
         */
        if (dir == back)
            worth = here <= shy_tiles ? worth - 1 : -1;
        if (worth > best_worth) {
            best = dir;
            best_worth = worth;
        }
    }
    return best;
}

/* Returning: runs down its own start's distance field. */

static void returning_enter(const Step *step, Ghost *ghost)
{
    ghost->eaten_on_cookie = true;
    face_downhill(step->game, ghost, board_steps_home(step->game->board, ghost->id));
}

static Direction returning_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Board *board = step->game->board;
    return board_downhill(board, board_steps_home(board, ghost->id), tile);
}

static NextState returning_update(const Step *step, Ghost *ghost)
{
    Body home = body_at(board_ghost_start(step->game->board, ghost->id), DIR_UP);
    return ghost->body.x == home.x && ghost->body.y == home.y
               ? (NextState){GHOST_IN_BOX, REASON_CAME_HOME}
               : STAY;
}

static void returning_route(const Step *step, const Ghost *ghost, Route *route)
{
    trace_route(step, *ghost, board_ghost_start(step->game->board, ghost->id), route);
}

/* Stunned: stands still and is harmless. A cookie still makes it Hunted. */

static NextState stunned_update(const Step *step, Ghost *ghost)
{
    (void)step;
    return --ghost->wait_ticks > 0 ? STAY : (NextState){GHOST_WANDER, REASON_RECOVERED};
}

/* A boss: each state sets the fight's clock, and ends when that runs out. */

static void waking_enter(const Step *step, Ghost *ghost)
{
    step->game->fight.ticks = ghost->transition.reason == REASON_NEW_LEVEL
                                  ? step->game->rules.first_release_ticks
                                  : WAKING_TICKS;
}

static void stalking_enter(const Step *step, Ghost *ghost)
{
    Game *game = step->game;
    game->fight.ticks = STALKING_TICKS - game_boss_phase(game) * TICKS_PER_SECOND;
    game->fight.blasts = (Blasts){0};
    ghost->prey = boss_prey(game, ghost);
}

static NextState stalking_update(const Step *step, Ghost *ghost)
{
    ghost->prey = boss_prey(step->game, ghost);
    return STAY;
}

static void stalking_route(const Step *step, const Ghost *ghost, Route *route)
{
    if (boss_has_prey(step->game, ghost))
        trace_route(step, *ghost, game_player_tile(step->game, ghost->prey), route);
}

static void warning_enter(const Step *step, Ghost *ghost)
{
    (void)ghost;
    boss_aim(step->game);
}

static void exposed_enter(const Step *step, Ghost *ghost)
{
    step->game->fight.ticks = step->game->rules.exposed_ticks;
    step->game->fight.helper = NOBODY;
    if (game_boss(step->game)->flee_percent > 0)
        hunted_enter(step, ghost);
}

const GhostState ghost_states[] = {
    [GHOST_IN_BOX] =
        {
            .pace = PACE_BOX,
            .is_confined = true,
            .enter = in_box_enter,
            .update = in_box_update,
            .steer = in_box_steer,
        },
    [GHOST_WANDER] =
        {
            .pace = PACE_HUNTER,
            .slowed_by_tunnels = true,
            .update = wander_update,
            .on = {[GHOST_HEARS_COOKIE] = {GHOST_HUNTED, REASON_COOKIE},
                   [GHOST_IS_STUNNED] = {GHOST_STUNNED, REASON_STUNNED}},
            .steer = wander_steer,
        },
    [GHOST_CHASE] =
        {
            .pace = PACE_HUNTER,
            .slowed_by_tunnels = true,
            .enter = chase_enter,
            .update = chase_update,
            .on = {[GHOST_HEARS_COOKIE] = {GHOST_HUNTED, REASON_COOKIE},
                   [GHOST_IS_STUNNED] = {GHOST_STUNNED, REASON_STUNNED}},
            .steer = chase_steer,
            .route = chase_route,
        },
    [GHOST_HUNTED] =
        {
            .pace = PACE_HUNTED,
            .slowed_by_tunnels = true,
            .enter = hunted_enter,
            .on = {[GHOST_IS_TOUCHED] = {GHOST_RETURNING, REASON_EATEN},
                   [GHOST_HEARS_COOKIE_END] = {GHOST_WANDER, REASON_COOKIE_ENDED}},
            .steer = hunted_steer,
        },
    [GHOST_RETURNING] =
        {
            .pace = PACE_EYES,
            .enter = returning_enter,
            .update = returning_update,
            .steer = returning_steer,
            .route = returning_route,
        },
    [GHOST_STUNNED] =
        {
            .pace = PACE_STILL,
            .wait_ticks = STUN_TICKS,
            .update = stunned_update,
            .on = {[GHOST_HEARS_COOKIE] = {GHOST_HUNTED, REASON_COOKIE}},
        },
    [GHOST_WAKING] = {PACE_STILL, .enter = waking_enter,
                      .on = {[GHOST_HEARS_TIME_UP] = {GHOST_STALKING, REASON_WOKE}}},
    [GHOST_STALKING] = {PACE_BOSS, .enter = stalking_enter, .update = stalking_update,
                        .steer = boss_steer, .route = stalking_route,
                        .on = {[GHOST_IS_EXPOSED] = {GHOST_EXPOSED, REASON_EXPOSED},
                               [GHOST_HEARS_TIME_UP] = {GHOST_WARNING, REASON_WOUND_UP}}},
    [GHOST_WARNING] = {PACE_STILL, .fight_ticks = WARNING_TICKS, .enter = warning_enter,
                       .on = {[GHOST_HEARS_TIME_UP] = {GHOST_STRIKING, REASON_WARNED}}},
    [GHOST_STRIKING] = {PACE_STILL, .fight_ticks = STRIKING_TICKS,
                        .on = {[GHOST_HEARS_TIME_UP] = {GHOST_STALKING, REASON_STRUCK}}},
    [GHOST_EXPOSED] = {PACE_EXPOSED, .enter = exposed_enter, .steer = hunted_steer,
                       .on = {[GHOST_IS_PINNED] = {GHOST_PINNED, REASON_BITTEN},
                              [GHOST_IS_HURT] = {GHOST_REELING, REASON_HIT},
                              [GHOST_IS_BEATEN] = {GHOST_BEATEN, REASON_HIT},
                              [GHOST_HEARS_TIME_UP] = {GHOST_WAKING, REASON_ESCAPED}}},
    [GHOST_PINNED] = {PACE_STILL, .fight_ticks = PINNED_TICKS,
                      .on = {[GHOST_IS_HURT] = {GHOST_REELING, REASON_HIT},
                             [GHOST_IS_BEATEN] = {GHOST_BEATEN, REASON_HIT},
                             [GHOST_HEARS_TIME_UP] = {GHOST_WAKING, REASON_ESCAPED}}},
    [GHOST_REELING] = {PACE_STILL, .fight_ticks = REELING_TICKS,
                       .on = {[GHOST_HEARS_TIME_UP] = {GHOST_WAKING, REASON_RALLIED}}},
    [GHOST_BEATEN] = {.pace = PACE_STILL},
};
static_assert(COUNT_OF(ghost_states) == GHOST_STATE_COUNT, "Each state needs its hooks.");
