/* A rectangle of tiles, with its origin at the top left. */
#pragma once

#include <stdbool.h>

#include "common/grid/direction.h"

typedef struct {
    int x, y;
} Point;

/* Each is the character that stands for it on the wire. */
typedef enum {
    TILE_FLOOR = ' ',
    TILE_WALL = '%',
    TILE_DOOR = '-',
    TILE_DOT = '.',
    TILE_COOKIE = 'o',
    TILE_PLATE = '^',     /* floor that opens every gate while a player is on it */
    TILE_GATE = '=',      /* shut, as in a maze's file */
    TILE_OPEN_GATE = ':', /* only in play */
} Tile;

typedef struct {
    int width, height;
    char *tiles; /* owned; row after row, with no terminators */
} Grid;

Grid grid_new(int width, int height, Tile fill);
Grid grid_copy(const Grid *grid);
/* Leaves an empty grid, which may be freed again. */
void grid_free(Grid *grid);
int grid_count(const Grid *grid, Tile tile);
void grid_replace(Grid *grid, Tile old, Tile replacement);
void grid_set_gates(Grid *grid, bool open);

static inline bool point_equal(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool tile_is_food(Tile tile)
{
    return tile == TILE_DOT || tile == TILE_COOKIE;
}

static inline bool tile_is_gate_or_plate(Tile tile)
{
    return tile == TILE_GATE || tile == TILE_OPEN_GATE || tile == TILE_PLATE;
}

static inline bool tile_is_walkable(Tile tile)
{
    return tile != TILE_WALL && tile != TILE_DOOR && tile != TILE_GATE;
}

static inline int grid_area(const Grid *grid)
{
    return grid->width * grid->height;
}

static inline bool grid_contains(const Grid *grid, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < grid->width && at.y < grid->height;
}

static inline int grid_index(const Grid *grid, Point at)
{
    return at.y * grid->width + at.x;
}

static inline Point grid_point(const Grid *grid, int index)
{
    return (Point){index % grid->width, index / grid->width};
}

static inline Tile grid_at(const Grid *grid, Point at)
{
    return (Tile)grid->tiles[grid_index(grid, at)];
}

static inline void grid_set(Grid *grid, Point at, Tile tile)
{
    grid->tiles[grid_index(grid, at)] = (char)tile;
}

/* Brings a value that is less than one `size` out of range back into it. */
static inline int wrap_once(int value, int size)
{
    return value < 0 ? value + size : value >= size ? value - size : value;
}

/* The next tile in a direction. The grid wraps round at its edges. */
static inline Point grid_neighbour(const Grid *grid, Point at, Direction dir)
{
    return (Point){wrap_once(at.x + direction_dx(dir), grid->width),
                   wrap_once(at.y + direction_dy(dir), grid->height)};
}
