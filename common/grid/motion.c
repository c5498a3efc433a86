#include "common/grid/motion.h"

#include "common/base/array.h"

/* The arcade stops a player for one of its frames on a dot, and for three on a cookie. It has 60
 * frames a second, which is two to each of our ticks. */
enum { DOT_FRAMES = 1, COOKIE_FRAMES = 3, FRAMES_PER_TICK = 2 };

bool motion_is_open(const Grid *grid, Point from, Direction dir)
{
    Point next = grid_neighbour(grid, from, dir);
    /* A maze one tile thick would wrap onto the same tile. */
    return tile_is_walkable(grid_at(grid, from)) && tile_is_walkable(grid_at(grid, next)) &&
           !point_equal(next, from);
}

int motion_ways_on(const Grid *grid, Point from, Direction heading, bool through_doors,
                   Direction ways[DIRECTION_COUNT])
{
    int count = 0;
    bool can_go_back = false;
    for (Direction dir = 0; dir < DIR_NONE; dir++) {
        Tile next = grid_at(grid, grid_neighbour(grid, from, dir));
        bool open = through_doors ? next != TILE_WALL : motion_is_open(grid, from, dir);
        if (dir == direction_opposite(heading))
            can_go_back = open;
        else if (open)
            ways[count++] = dir;
    }
    if (count == 0 && can_go_back)
        ways[count++] = direction_opposite(heading);
    return count;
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

void motion_note_tick(Run *run, int tick)
{
    run->units_at_tick[tick % COUNT_OF(run->units_at_tick)] = run->units;
}

/* How far past a centre a screen still shows a player on that tile. Halves round up. */
static int shown_on_tile_units(Direction dir)
{
    return UNITS_PER_TILE / 2 - (dir == DIR_RIGHT || dir == DIR_DOWN);
}

int motion_find_missed_junction(const Body *body, const Run *run, const Grid *grid, int tick,
                                Turn turn, Body *junction)
{
    if (turn.seen_tick < max_int(tick - LATE_TURN_TICKS, 0) || turn.seen_tick > tick ||
        turn.dir == body->dir || turn.dir == direction_opposite(body->dir))
        return 0;
    int seen_units = run->units_at_tick[turn.seen_tick % COUNT_OF(run->units_at_tick)];
    /* The search stops short of the run's start, where the player has already chosen its way. */
    int reach = min_int(run->units - seen_units + shown_on_tile_units(body->dir), run->units - 1);
    int found = 0;
    Body centre = *body;
    int back = body_units_past_centre(&centre);
    body_advance(&centre, grid, -back);
    /* It keeps the junction that is farthest back, since the player came to that one first. */
    for (; back <= reach; back += UNITS_PER_TILE) {
        if (motion_is_open(grid, body_tile(&centre, grid), turn.dir)) {
            *junction = centre;
            found = back;
        }
        body_advance(&centre, grid, -UNITS_PER_TILE);
    }
    return found;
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
