/* Starts and steps whichever of the three searches is asked for. */
#include "common/search/state.h"

#include <limits.h>

const char *const algorithm_names[] = {"dfs", "dijkstra", "astar"};

void search_start(Search *search, const SearchGraph *graph, Algorithm algorithm,
                  const SearchQuery *query)
{
    search_reset(search, graph, algorithm);
    assert(search_contains(search, query->from));
    assert(search_contains(search, query->to) ||
           (algorithm != ALGORITHM_ASTAR && point_equal(query->to, SEARCH_NO_GOAL)));
    search->goal = query->to;
    search->in_hand = query->from;
    if (query->max_cost > 0)
        search->max_cost = query->max_cost;

    /* An avoided tile counts as reached at a cost of 0. No path beats that, so none enters it. */
    search->avoids = query->avoid_count > 0;
    for (int i = 0; i < query->avoid_count; i++) {
        assert(search_contains(search, query->avoid[i]));
        *search_node(search, query->avoid[i]) =
            (Node){0, search->generation, MOVE_NONE, MARK_AVOIDED};
    }

    if (algorithm == ALGORITHM_DFS)
        dfs_start(search, query->from);
    else
        best_first_start(search, query->from);
}

static void advance(Search *search, int max_steps)
{
    if (search->algorithm == ALGORITHM_DFS)
        dfs_advance(search, max_steps);
    else
        best_first_advance(search, max_steps);
}

bool search_step(Search *search)
{
    advance(search, 1);
    return !search->over;
}

SearchResult search_finish(Search *search)
{
    advance(search, INT_MAX);
    return search->result;
}

SearchResult search_run(Search *search, const SearchGraph *graph, Algorithm algorithm,
                        const SearchQuery *query)
{
    search_start(search, graph, algorithm, query);
    return search_finish(search);
}

SearchResult astar_find(Search *search, const SearchGraph *graph, const SearchQuery *query)
{
    return search_run(search, graph, ALGORITHM_ASTAR, query);
}
