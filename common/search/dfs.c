/* Depth-first search with an explicit stack, which always holds the way from the start. */
#include "common/search/state.h"

static void push(Search *search, Point at, int arrival)
{
    Node *node = search_node(search, at);
    *node = (Node){.cost = search->stack_depth * COST_STRAIGHT,
                   .generation = search->generation,
                   .arrival = (uint8_t)arrival};
    search->stack[search->stack_depth++] = at;
    search_visit(search, at, node);
}

static void backtrack(Search *search)
{
    search_node(search, search->stack[--search->stack_depth])->mark = MARK_BACKTRACKED;
    if (search->stack_depth == 0)
        search->over = true;
    else
        search->in_hand = search->stack[search->stack_depth - 1];
}

static void step(Search *search)
{
    Point top = search->stack[search->stack_depth - 1];
    int exits = search->graph->exits[search_index(search, top)];
    for (int dir = DIR_UP; dir <= DIR_LEFT; dir++) {
        if (!(exits & 1 << dir))
            continue;
        Point next = graph_neighbour(search->graph, top, dir);
        if (search_node(search, next)->generation != search->generation) {
            push(search, next, dir);
            return;
        }
    }
    backtrack(search);
}

void dfs_start(Search *search, Point from)
{
    search->stack_depth = 0;
    push(search, from, MOVE_NONE);
}

void dfs_advance(Search *search, int max_steps)
{
    for (int i = 0; i < max_steps && !search->over; i++)
        step(search);
}
