#pragma once

/* Clockwise from north: the order in which the stack DFS tries them. */
typedef enum { DIR_UP, DIR_RIGHT, DIR_DOWN, DIR_LEFT, DIR_NONE } Direction;

enum { DIRECTION_COUNT = 4 };

extern const char *const direction_names[DIRECTION_COUNT + 1];

static inline int direction_dx(Direction dir)
{
    return (dir == DIR_RIGHT) - (dir == DIR_LEFT);
}

static inline int direction_dy(Direction dir)
{
    return (dir == DIR_DOWN) - (dir == DIR_UP);
}

static inline Direction direction_opposite(Direction dir)
{
    return dir == DIR_NONE ? DIR_NONE : (Direction)((dir + 2) % DIRECTION_COUNT);
}
