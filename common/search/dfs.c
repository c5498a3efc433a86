/* The depth-first search has an explicit stack, which always holds the way from the start. */
#include "common/search/state.h"

#include <stddef.h>

SPECIALISED void push(Search *search, Point at, int arrival)
{
    Node *node = search_node(search, at);
    *node = (Node){.cost = search->stack_depth * COST_STRAIGHT,
                   .generation = search->generation,
                   .arrival = (uint8_t)arrival};
    search->stack[search->stack_depth++] = at;
    search_visit(search, at, node);
}

SPECIALISED void backtrack(Search *search)
{
    search_node(search, search->stack[--search->stack_depth])->mark = MARK_BACKTRACKED;
    if (search->stack_depth == 0)
        search->over = true;
    else
        search->in_hand = search->stack[search->stack_depth - 1];
}

static bool is_unseen(const Search *search, Point at)
{
    return search_node(search, at)->generation != search->generation;
}

/* Goes on to an unvisited neighbour, or back if there is none. A search takes the first one
 * clockwise from north, and a carver, which has an `rng`, any of them. */
SPECIALISED void step(Search *search, Rng *rng)
{
    Point top = search->stack[search->stack_depth - 1];
    int exits = search->graph->exits[search_index(search, top)];
    int choices[DIRECTION_COUNT], count = 0;
#pragma GCC unroll 4
    for (int dir = DIR_UP; dir <= DIR_LEFT; dir++) {
        if (!(exits & 1 << dir))
            continue;
        Point next = graph_neighbour(search->graph, top, dir);
        if (!is_unseen(search, next))
            continue;
        if (!rng) {
            push(search, next, dir);
            return;
        }
        choices[count++] = dir;
    }
    if (count == 0) {
        backtrack(search);
        return;
    }
    int dir = choices[rng_below(rng, count)];
    push(search, graph_neighbour(search->graph, top, dir), dir);
}

void dfs_start(Search *search, Point from)
{
    search->stack_depth = 0;
    push(search, from, MOVE_NONE);
}

void dfs_step(Search *search)
{
    step(search, NULL);
}

void dfs_finish(Search *restrict search)
{
    while (!search->over)
        step(search, NULL);
}

int dfs_waiting(const Search *search, Point *tiles, int capacity)
{
    for (int i = 0; i < capacity && i < search->stack_depth; i++)
        tiles[i] = search->stack[search->stack_depth - 1 - i];
    return search->stack_depth;
}

void dfs_carve(Search *search, const SearchGraph *graph, const Point *trail, int trail_length,
               Rng *rng)
{
    search_reset(search, graph, ALGORITHM_DFS);
    dfs_start(search, trail[0]);
    for (int i = 1; i < trail_length; i++) {
        int dir = DIR_UP;
        while (dir <= DIR_LEFT && !point_equal(graph_neighbour(graph, trail[i - 1], dir), trail[i]))
            dir++;
        assert(dir <= DIR_LEFT && is_unseen(search, trail[i]));
        push(search, trail[i], dir);
    }
    while (!search->over)
        step(search, rng);
}
