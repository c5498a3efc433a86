#include "common/search/dead_ends.h"

#include <stdlib.h>

#include "common/base/alloc.h"

/* A tile of a dead end, and the next one toward its way in. Both are a grid_index. */
typedef struct {
    int tile, outer;
} Filled;

/* The exits of a tile that don't lead into what has been filled in. */
static int ways_out(const SearchGraph *graph, int index)
{
    return graph->exits[index] & ~graph->inward[index];
}

/* Fills in a tile with only one way out, then the next if that leaves it with one, and so on.
 * Returns the end of the list that it adds them to. */
static Filled *fill_from(SearchGraph *graph, Point at, Filled *filled)
{
    for (int index = graph_index(graph, at);;) {
        int ways = ways_out(graph, index);
        if (ways == 0 || (ways & (ways - 1)) != 0 || graph->branches[index].first)
            return filled;
        int move = __builtin_ctz(ways);
        at = graph_neighbour(graph, at, move);
        int outer = graph_index(graph, at);
        graph->inward[outer] |= (uint8_t)(1 << move_opposite(move));
        /* For now, a branch's number counts from that of the tile outside it. */
        Branch *branch = &graph->branches[index];
        branch->first = 1 + graph->branches[outer].count;
        graph->branches[outer].count += ++branch->count;
        *filled++ = (Filled){index, outer};
        index = outer;
    }
}

/* Outer tiles were filled in last, so going backward numbers them first. */
static void number_branches(SearchGraph *graph, const Filled *first, const Filled *end)
{
    uint32_t next = 1;
    while (end > first) {
        end--;
        Branch *branch = &graph->branches[end->tile];
        uint32_t outer_number = graph->branches[end->outer].first;
        branch->first = outer_number ? outer_number + branch->first : next;
        next += outer_number ? 0 : branch->count;
    }
}

void dead_ends_find(SearchGraph *graph)
{
    int area = graph->width * graph->height;
    graph->inward = alloc_zeroed(area, sizeof *graph->inward);
    graph->branches = alloc_zeroed(area, sizeof *graph->branches);
    Filled *filled = alloc_resize(NULL, area * sizeof *filled), *end = filled;
    for (Point at = {0, 0}; at.y < graph->height; at.y++)
        for (at.x = 0; at.x < graph->width; at.x++)
            end = fill_from(graph, at, end);
    number_branches(graph, filled, end);
    if (end == filled) {
        free(graph->inward);
        free(graph->branches);
        graph->inward = NULL;
        graph->branches = NULL;
    }
    free(filled);
}
