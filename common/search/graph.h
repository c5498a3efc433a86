/* The inside of a SearchGraph, for this folder only. */
#pragma once

#include "common/search/search.h"

/* A move is a Direction, or DIRECTION_COUNT + d for the diagonal clockwise from direction d. */
enum { MOVE_COUNT = 8, MOVE_NONE = MOVE_COUNT };

struct SearchGraph {
    int width, height;
    bool diagonals;
    bool row_tunnels, column_tunnels; /* whether there really is one */
    uint8_t exits[];                  /* by grid_index: a bit for each move that can be made */
};

static const int move_dx[MOVE_COUNT + 1] = {0, 1, 0, -1, 1, 1, -1, -1, 0};
static const int move_dy[MOVE_COUNT + 1] = {-1, 0, 1, 0, -1, 1, 1, -1, 0};

static inline Point graph_neighbour(const SearchGraph *graph, Point at, int move)
{
    return (Point){wrap_once(at.x + move_dx[move], graph->width),
                   wrap_once(at.y + move_dy[move], graph->height)};
}
