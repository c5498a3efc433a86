/* This is the inside of a SearchGraph, for this folder only. */
#pragma once

#include "common/search/search.h"

/* A move is a Direction, or DIRECTION_COUNT + d for the diagonal clockwise from direction d. */
enum { MOVE_COUNT = 8, MOVE_NONE = MOVE_COUNT };

/* A branch is the tiles that can be reached only through one tile of a dead end, itself included.
 * They are numbered in a row, from that tile's own number. Numbers start at 1. */
typedef struct {
    uint32_t first, count;
} Branch;

struct SearchGraph {
    int width, height;
    bool diagonals;
    bool row_tunnels, column_tunnels; /* They are set only if there really is one. */
    /* Both are owned and go by grid_index, and are NULL unless there are dead ends to skip. */
    uint8_t *inward; /* These exits lead further into a dead end. */
    Branch *branches;
    uint8_t exits[]; /* By grid_index, each has a bit for every move that can be made. */
};

static const int move_dx[MOVE_COUNT + 1] = {0, 1, 0, -1, 1, 1, -1, -1, 0};
static const int move_dy[MOVE_COUNT + 1] = {-1, 0, 1, 0, -1, 1, 1, -1, 0};

static inline int move_opposite(int move)
{
    return move ^ 2;
}

static inline int graph_index(const SearchGraph *graph, Point at)
{
    return at.y * graph->width + at.x;
}

/* Works as wrap_once does, but with one test at most where the step is a constant. */
static inline int step_round(int value, int step, int size)
{
    if (step < 0)
        return (value == 0 ? size : value) - 1;
    return step > 0 && value + 1 == size ? 0 : value + step;
}

static inline Point graph_neighbour(const SearchGraph *graph, Point at, int move)
{
    return (Point){step_round(at.x, move_dx[move], graph->width),
                   step_round(at.y, move_dy[move], graph->height)};
}

/* A dead end is a branch with one way in and no loop, so no shortest path enters it unless it ends
 * there. This gives the exits of a tile that lead into a dead end which does not hold the goal. */
static inline int dead_ends_without_goal(const SearchGraph *graph, Point at, Point goal)
{
    uint32_t wanted = graph->branches[graph_index(graph, goal)].first;
    int useless = graph->inward[graph_index(graph, at)];
    for (int left = wanted ? useless : 0; left; left &= left - 1) {
        int move = __builtin_ctz(left);
        Branch branch = graph->branches[graph_index(graph, graph_neighbour(graph, at, move))];
        if (wanted - branch.first < branch.count)
            return useless & ~(1 << move);
    }
    return useless;
}
