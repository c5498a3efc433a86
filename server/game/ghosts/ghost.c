#include "server/game/ghosts/ghost.h"

#include "common/base/numbers.h"

enum { NEXT_TURN_TILES = 2 }; /* it gets no farther between two lines, and may think again */

typedef struct {
    const Step *step;
    const Ghost *ghost;
} Mover;

static void enter_state(const Step *step, Ghost *ghost, NextState next)
{
    ghost->transition = (Transition){ghost->state, next.reason, .tick = step->game->tick};
    ghost->state = next.state;
    ghost->prey = NOBODY;
    ghost->wait_ticks = ghost_states[next.state].wait_ticks;
    if (ghost_states[next.state].fight_ticks)
        step->game->fight.ticks = ghost_states[next.state].fight_ticks;
    if (ghost_states[next.state].enter)
        ghost_states[next.state].enter(step, ghost);
}

static void change_state(const Step *step, Ghost *ghost, NextState next)
{
    if (next.reason != STAY.reason)
        enter_state(step, ghost, next);
}

void ghosts_place(const Step *step)
{
    Game *game = step->game;
    game->ghost_count = min_int(game->board->maze.ghost_start_count + game->rules.extra_ghosts,
                                board_most_ghosts(game->board));
    for (int id = 0; id < game->ghost_count; id++) {
        bool is_boss = id < game_boss(game)->parts;
        game->ghosts[id] = (Ghost){
            .id = id,
            .body = body_at(board_ghost_start(game->board, id), is_boss ? DIR_LEFT : DIR_UP)};
        enter_state(step, &game->ghosts[id],
                    (NextState){is_boss ? GHOST_WAKING : GHOST_IN_BOX, REASON_NEW_LEVEL});
    }
}

void ghost_notify(const Step *step, Ghost *ghost, GhostEvent event)
{
    change_state(step, ghost, ghost_states[ghost->state].on[event]);
}

void ghosts_notify(const Step *step, GhostEvent event)
{
    for (int id = 0; id < step->game->ghost_count; id++)
        ghost_notify(step, &step->game->ghosts[id], event);
}

int ghost_speed_percent(const Game *game, const Ghost *ghost)
{
    const GhostState *state = &ghost_states[ghost->state];
    int tile = grid_index(&game->grid, body_tile(&ghost->body, &game->grid));
    return state->slowed_by_tunnels && game->board->in_tunnel[tile]
               ? game->rules.tunnel_percent
               : game->rules.ghost_percent[state->pace];
}

static Direction steer(void *context, Point tile)
{
    const Mover *mover = context;
    const GhostState *state = &ghost_states[mover->ghost->state];
    return state->steer ? state->steer(mover->step, mover->ghost, tile) : DIR_NONE;
}

void ghost_tick(const Step *step, Ghost *ghost)
{
    if (ghost_states[ghost->state].update)
        change_state(step, ghost, ghost_states[ghost->state].update(step, ghost));
    motion_glide(&ghost->body, &step->game->grid, ghost_speed_percent(step->game, ghost), steer,
                 &(Mover){step, ghost});
}

void ghost_route(Game *game, Search *search, int id, Route *route)
{
    const Ghost *ghost = &game->ghosts[id];
    route->length = 0;
    if (ghost_states[ghost->state].route)
        ghost_states[ghost->state].route(&(Step){game, search, NULL}, ghost, route);
}

Direction ghost_next_turn(Game *game, Search *search, int id)
{
    Ghost ahead = game->ghosts[id];
    bool through_doors = ghost_state_facts[ahead.state].passes_doors;
    Point tile = body_next_tile(&ahead.body, &game->grid);
    for (int tiles = 0; tiles < NEXT_TURN_TILES; tiles++) {
        Direction ways[DIRECTION_COUNT];
        int count = motion_ways_on(&game->grid, tile, ahead.body.dir, through_doors, ways);
        ahead.body = body_at(tile, count == 1 ? ways[0] : ahead.body.dir);
        if (count != 1) {
            Direction way = steer(&(Mover){&(Step){game, search, NULL}, &ahead}, tile);
            return way == ahead.body.dir ? DIR_NONE : way;
        }
        tile = grid_neighbour(&game->grid, tile, ways[0]);
    }
    return DIR_NONE;
}
