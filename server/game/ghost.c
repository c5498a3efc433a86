#include "server/game/ghost.h"

#include "common/base/numbers.h"

enum {
    FIRST_RELEASE_TICKS = 3 * TICKS_PER_SECOND / 2,
    RELEASE_SPAN_TICKS = 8 * TICKS_PER_SECOND, /* however many ghosts there are */
};

void ghosts_place(Game *game)
{
    game->ghost_count = min_int(game->board->maze.ghost_start_count + game->rules.extra_ghosts,
                                game_most_ghosts(game));
    int gap_ticks = min_int(game->rules.release_gap_ticks,
                            RELEASE_SPAN_TICKS / max_int(game->ghost_count - 1, 1));
    for (int id = 0; id < game->ghost_count; id++)
        game->ghosts[id] = (Ghost){
            .id = id,
            .state = GHOST_IN_BOX,
            .body = body_at(board_ghost_start(game->board, id), DIR_UP),
            .wait_ticks = FIRST_RELEASE_TICKS + id * gap_ticks,
            .prey = NO_PLAYER,
        };
}

static void change_state(const Step *step, Ghost *ghost, GhostStateId next)
{
    if (next == ghost->state)
        return;
    if (ghost_states[ghost->state].exit)
        ghost_states[ghost->state].exit(ghost);
    ghost->state = next;
    if (ghost_states[next].enter)
        ghost_states[next].enter(step, ghost);
}

void ghost_notify(const Step *step, Ghost *ghost, GhostEvent event)
{
    change_state(step, ghost, ghost_states[ghost->state].on_event(ghost, event));
}

void ghosts_notify(const Step *step, GhostEvent event)
{
    for (int id = 0; id < step->game->ghost_count; id++)
        ghost_notify(step, &step->game->ghosts[id], event);
}

static int speed_percent(const Game *game, const Ghost *ghost)
{
    const GhostState *state = &ghost_states[ghost->state];
    int tile = grid_index(&game->grid, body_tile(&ghost->body, &game->grid));
    return state->slowed_by_tunnels && game->board->in_tunnel[tile]
               ? game->rules.tunnel_percent
               : game->rules.ghost_percent[state->pace];
}

static void move(const Step *step, Ghost *ghost)
{
    const Grid *grid = &step->game->grid;
    Body *body = &ghost->body;
    body->effort += speed_percent(step->game, ghost) * EFFORT_PER_PERCENT;
    while (body->effort >= EFFORT_PER_UNIT) {
        if (body_at_centre(body)) {
            Direction dir = ghost_states[ghost->state].steer(step, ghost, body_tile(body, grid));
            if (dir == DIR_NONE) {
                body->effort = 0;
                return;
            }
            body->dir = dir;
        }
        int units =
            min_int(body->effort / EFFORT_PER_UNIT, UNITS_PER_TILE - body_units_past_centre(body));
        body_advance(body, grid, units);
        body->effort -= units * EFFORT_PER_UNIT;
    }
}

void ghost_tick(const Step *step, Ghost *ghost)
{
    change_state(step, ghost, ghost_states[ghost->state].update(step, ghost));
    move(step, ghost);
}

void ghost_route(Game *game, Search *search, int id, Route *route)
{
    const Ghost *ghost = &game->ghosts[id];
    route->length = 0;
    if (ghost_states[ghost->state].route)
        ghost_states[ghost->state].route(&(Step){game, search, NULL}, ghost, route);
}

int ghost_ways_on(const Board *board, Point tile, Direction heading,
                  Direction ways[DIRECTION_COUNT])
{
    Direction back = direction_opposite(heading);
    int count = 0;
    for (Direction dir = 0; dir < DIR_NONE; dir++)
        if (dir != back && board_is_open(board, tile, dir))
            ways[count++] = dir;
    if (count == 0 && board_is_open(board, tile, back))
        ways[count++] = back;
    return count;
}
