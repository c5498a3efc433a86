#include "common/grid/motion.h"

/* The arcade stops a player for one of its frames on a dot, and for three on a cookie. It has 60
 * frames a second, which is two to each of our ticks. */
enum { DOT_FRAMES = 1, COOKIE_FRAMES = 3, FRAMES_PER_TICK = 2 };

static bool is_walkable(Tile tile)
{
    return tile != TILE_WALL && tile != TILE_DOOR;
}

bool motion_is_open(const Grid *grid, Point from, Direction dir)
{
    Point next = grid_neighbour(grid, from, dir);
    /* A maze one tile thick would wrap onto the same tile. */
    return is_walkable(grid_at(grid, from)) && is_walkable(grid_at(grid, next)) &&
           !point_equal(next, from);
}

static bool can_go(const Body *body, const Grid *grid, Direction dir)
{
    if (body_at_centre(body))
        return motion_is_open(grid, body_tile(body, grid), dir);
    return dir == body->dir || dir == direction_opposite(body->dir);
}

static void take_wanted_turn(Body *body, Steering *steering, const Grid *grid)
{
    if (steering->wanted == DIR_NONE || !can_go(body, grid, steering->wanted))
        return;
    if (steering->wanted != body->dir)
        steering->run = (Run){0};
    body->dir = steering->wanted;
    steering->wanted = DIR_NONE;
    steering->running = true;
}

void motion_run(Body *body, Steering *steering, const Grid *grid, int speed_percent,
                void (*reached)(void *context, Point tile), void *context)
{
    body->effort += speed_percent * EFFORT_PER_PERCENT;
    /* A player in debt still creeps one unit, so that a turn always shows at once. */
    do {
        take_wanted_turn(body, steering, grid);
        if (!steering->running || !can_go(body, grid, body->dir)) {
            body->effort = min_int(body->effort, 0);
            return;
        }
        body_advance(body, grid, 1);
        body->effort -= EFFORT_PER_UNIT;
        steering->run.units++;
        if (body_at_centre(body))
            reached(context, body_tile(body, grid));
    } while (body->effort >= EFFORT_PER_UNIT);
}

void motion_pay_for_meal(Body *body, Tile food, int speed_percent)
{
    int frames = food == TILE_COOKIE ? COOKIE_FRAMES : DOT_FRAMES;
    body->effort -= frames * speed_percent * EFFORT_PER_PERCENT / FRAMES_PER_TICK;
}

void motion_glide(Body *body, const Grid *grid, int speed_percent,
                  Direction (*choose)(void *context, Point tile), void *context)
{
    body->effort += speed_percent * EFFORT_PER_PERCENT;
    while (body->effort >= EFFORT_PER_UNIT) {
        if (body_at_centre(body)) {
            Direction dir = choose(context, body_tile(body, grid));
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
