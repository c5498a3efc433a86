/* The dead ends of a graph, for this folder only. A dead end is a branch with one way in and no
 * loop, so no shortest path enters it unless it ends there. */
#pragma once

#include "common/search/graph.h"

/* Sets the graph's `inward` and `branches`, if it has a dead end. */
void dead_ends_find(SearchGraph *graph);

/* The exits of a tile that lead into a dead end which does not hold the goal. */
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
