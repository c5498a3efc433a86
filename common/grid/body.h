/* Where an actor is, and how it moves along the lines between tile centres. */
#pragma once

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/grid/grid.h"

enum {
    UNITS_PER_TILE = 16,
    EFFORT_PER_UNIT = 10000,            /* effort is distance in fixed point, finer than a unit */
    MAX_EFFORT = 100 * EFFORT_PER_UNIT, /* more than is ever saved up or owed */
    EFFORT_PER_PERCENT = 505,           /* for each tick; 100% is 9.47 tiles a second */
    /* Two actors close at most 12 units a tick, so neither can jump this window. */
    TOUCH_UNITS = 10,
};

typedef struct {
    int x, y;      /* in units */
    Direction dir; /* never DIR_NONE */
    int effort;    /* saved up toward the next unit; negative is owed */
} Body;

static inline Body body_at(Point tile, Direction dir)
{
    return (Body){tile.x * UNITS_PER_TILE, tile.y * UNITS_PER_TILE, dir, 0};
}

/* How far it is beyond the last centre that it crossed. */
static inline int body_units_past_centre(const Body *body)
{
    int offset = (body->x + body->y) % UNITS_PER_TILE;
    return offset && (body->dir == DIR_LEFT || body->dir == DIR_UP) ? UNITS_PER_TILE - offset
                                                                    : offset;
}

static inline bool body_at_centre(const Body *body)
{
    return (body->x | body->y) % UNITS_PER_TILE == 0;
}

/* The tile whose centre is nearest. */
static inline Point body_tile(const Body *body, const Grid *grid)
{
    return (Point){wrap_once((body->x + UNITS_PER_TILE / 2) / UNITS_PER_TILE, grid->width),
                   wrap_once((body->y + UNITS_PER_TILE / 2) / UNITS_PER_TILE, grid->height)};
}

/* Moves it up to a tile forward, or back if `units` is negative. */
static inline void body_advance(Body *body, const Grid *grid, int units)
{
    body->x = wrap_once(body->x + direction_dx(body->dir) * units, grid->width * UNITS_PER_TILE);
    body->y = wrap_once(body->y + direction_dy(body->dir) * units, grid->height * UNITS_PER_TILE);
}

/* The centre that it is on, or else the next one that it comes to. */
static inline Point body_next_tile(const Body *body, const Grid *grid)
{
    Body ahead = *body;
    body_advance(&ahead, grid, (UNITS_PER_TILE - body_units_past_centre(body)) % UNITS_PER_TILE);
    return body_tile(&ahead, grid);
}

/* The centre that it is on, or else the last one that it crossed. */
static inline Point body_last_tile(const Body *body, const Grid *grid)
{
    Body behind = *body;
    body_advance(&behind, grid, -body_units_past_centre(body));
    return body_tile(&behind, grid);
}

static inline int wrapped_gap(int a, int b, int size)
{
    return min_int(abs(a - b), size - abs(a - b));
}

/* The distance ignores walls. */
static inline int body_units_apart(const Body *a, const Body *b, const Grid *grid)
{
    return wrapped_gap(a->x, b->x, grid->width * UNITS_PER_TILE) +
           wrapped_gap(a->y, b->y, grid->height * UNITS_PER_TILE);
}

static inline bool bodies_touch(const Body *a, const Body *b, const Grid *grid)
{
    return body_units_apart(a, b, grid) < TOUCH_UNITS;
}
