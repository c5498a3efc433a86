/* The five states. Wander and chase are the two halves of being a Hunter. */
#include "server/game/characters.h"
#include "server/game/chase.h"
#include "server/game/ghost.h"
#include "server/game/senses.h"

enum { RESPAWN_TICKS = 2 * TICKS_PER_SECOND };

/* The centres that a ghost lies between; on a centre, that one and the one before. */
typedef struct {
    Point ahead, behind;
} Span;

static Span span_of(const Game *game, const Ghost *ghost)
{
    Point ahead = body_next_tile(&ghost->body, &game->grid);
    return (Span){ahead, grid_neighbour(&game->grid, ahead, direction_opposite(ghost->body.dir))};
}

static void turn_round_if(Ghost *ghost, bool better_behind)
{
    if (better_behind)
        ghost->body.dir = direction_opposite(ghost->body.dir);
}

static void face_downhill(const Game *game, Ghost *ghost, const uint16_t *steps)
{
    Span span = span_of(game, ghost);
    turn_round_if(ghost, steps[grid_index(&game->grid, span.behind)] <
                             steps[grid_index(&game->grid, span.ahead)]);
}

static GhostStateId ignore_event(const Ghost *ghost, GhostEvent event)
{
    (void)event;
    return ghost->state;
}

/* In the box: waits, then walks out through the door. */

static void in_box_enter(const Step *step, Ghost *ghost)
{
    (void)step;
    ghost->wait_ticks = RESPAWN_TICKS;
}

static Direction in_box_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Board *board = step->game->board;
    return ghost->wait_ticks > 0 ? DIR_NONE : board_downhill(board, board->steps_outside, tile);
}

static GhostStateId in_box_update(const Step *step, Ghost *ghost)
{
    if (ghost->wait_ticks > 0) {
        ghost->wait_ticks--;
        return GHOST_IN_BOX;
    }
    /* No way further out: it is outside, or walled off and will wander where it is. */
    bool out = body_at_centre(&ghost->body) &&
               in_box_steer(step, ghost, body_tile(&ghost->body, &step->game->grid)) == DIR_NONE;
    if (!out)
        return GHOST_IN_BOX;
    return step->game->power_ticks > 0 && !ghost->eaten_on_cookie ? GHOST_HUNTED : GHOST_WANDER;
}

/* Hunter, wandering: picks ways at random, with a liking for its own corner. */

static GhostStateId hunter_on_event(const Ghost *ghost, GhostEvent event)
{
    return event == GHOST_HEARS_COOKIE ? GHOST_HUNTED : ghost->state;
}

static GhostStateId wander_update(const Step *step, Ghost *ghost)
{
    int prey = senses_nearest_prey(step, ghost, step->game->rules.sight_tiles);
    return prey == NO_PLAYER ? GHOST_WANDER : GHOST_CHASE;
}

static Direction wander_steer(const Step *step, const Ghost *ghost, Point tile)
{
    Game *game = step->game;
    Direction ways[DIRECTION_COUNT];
    int count = ghost_ways_on(game->board, tile, ghost->body.dir, ways);
    if (count <= 1)
        return count ? ways[0] : DIR_NONE;
    Direction way = ways[rng_below(&game->rng, count)];
    const Character *character = character_of(ghost);
    if (way == character->corner[0] || way == character->corner[1])
        return way;
    return ways[rng_below(&game->rng, count)];
}

/* Hunter, chasing: see chase.c. */

static GhostStateId chase_update(const Step *step, Ghost *ghost)
{
    ghost->prey = senses_nearest_prey(step, ghost, senses_chase_tiles(step->game));
    return ghost->prey == NO_PLAYER ? GHOST_WANDER : GHOST_CHASE;
}

static void chase_enter(const Step *step, Ghost *ghost)
{
    int sight_tiles = step->game->rules.sight_tiles;
    ghost->prey = senses_nearest_prey(step, ghost, sight_tiles);
    face_downhill(step->game, ghost, senses_field(step, ghost->prey, sight_tiles + 1));
}

static void chase_exit(Ghost *ghost)
{
    ghost->prey = NO_PLAYER;
}

/* Hunted: climbs the players' distance fields. */

static void hunted_enter(const Step *step, Ghost *ghost)
{
    Span span = span_of(step->game, ghost);
    turn_round_if(ghost, senses_steps_to_threat(step, span.behind) >
                             senses_steps_to_threat(step, span.ahead));
}

static GhostStateId hunted_update(const Step *step, Ghost *ghost)
{
    (void)step, (void)ghost;
    return GHOST_HUNTED; /* only events end it, since the cookie's time is the whole team's */
}

static GhostStateId hunted_on_event(const Ghost *ghost, GhostEvent event)
{
    return event == GHOST_IS_TOUCHED         ? GHOST_RETURNING
           : event == GHOST_HEARS_COOKIE_END ? GHOST_WANDER
                                             : ghost->state;
}

static Direction hunted_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Game *game = step->game;
    int here = senses_steps_to_threat(step, tile);
    if (here == STEPS_FAR)
        return wander_steer(step, ghost, tile);
    Direction back = direction_opposite(ghost->body.dir);
    Direction best = DIR_NONE;
    int best_worth = -2;
    for (Direction dir = 0; dir < DIR_NONE; dir++) {
        if (!board_is_open(game->board, tile, dir))
            continue;
        int worth = 2 * senses_steps_to_threat(step, grid_neighbour(&game->grid, tile, dir));
        /* It turns round only from a player in sight, or it would dither at the farthest spot. */
        if (dir == back)
            worth = here <= game->rules.sight_tiles ? worth - 1 : -1;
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

static GhostStateId returning_update(const Step *step, Ghost *ghost)
{
    Body home = body_at(board_ghost_start(step->game->board, ghost->id), DIR_UP);
    return ghost->body.x == home.x && ghost->body.y == home.y ? GHOST_IN_BOX : GHOST_RETURNING;
}

static void returning_route(const Step *step, const Ghost *ghost, Route *route)
{
    const Game *game = step->game;
    Point tile = body_next_tile(&ghost->body, &game->grid);
    route->target = board_ghost_start(game->board, ghost->id);
    for (Direction dir = DIR_UP; dir != DIR_NONE && route->length < MAX_ROUTE_TILES;) {
        route->tiles[route->length++] = tile;
        dir = returning_steer(step, ghost, tile);
        tile = grid_neighbour(&game->grid, tile, dir);
    }
}

const GhostState ghost_states[GHOST_STATE_COUNT] = {
    [GHOST_IN_BOX] =
        {
            .contact = CONTACT_NONE,
            .pace = PACE_BOX,
            .enter = in_box_enter,
            .update = in_box_update,
            .on_event = ignore_event,
            .steer = in_box_steer,
        },
    [GHOST_WANDER] =
        {
            .contact = CONTACT_DEADLY,
            .pace = PACE_HUNTER,
            .slowed_by_tunnels = true,
            .update = wander_update,
            .on_event = hunter_on_event,
            .steer = wander_steer,
        },
    [GHOST_CHASE] =
        {
            .contact = CONTACT_DEADLY,
            .pace = PACE_HUNTER,
            .slowed_by_tunnels = true,
            .enter = chase_enter,
            .update = chase_update,
            .exit = chase_exit,
            .on_event = hunter_on_event,
            .steer = chase_steer,
            .route = chase_route,
        },
    [GHOST_HUNTED] =
        {
            .contact = CONTACT_EDIBLE,
            .pace = PACE_HUNTED,
            .slowed_by_tunnels = true,
            .enter = hunted_enter,
            .update = hunted_update,
            .on_event = hunted_on_event,
            .steer = hunted_steer,
        },
    [GHOST_RETURNING] =
        {
            .contact = CONTACT_NONE,
            .pace = PACE_EYES,
            .enter = returning_enter,
            .update = returning_update,
            .on_event = ignore_event,
            .steer = returning_steer,
            .route = returning_route,
        },
};
