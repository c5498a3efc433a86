/* Starts and steps whichever of the three searches is asked for. */
#include "common/search/state.h"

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

bool search_step(Search *search)
{
    if (!search->over)
        (search->algorithm == ALGORITHM_DFS ? dfs_step : best_first_step)(search);
    return !search->over;
}

SearchResult search_finish(Search *search)
{
    if (!search->over)
        (search->algorithm == ALGORITHM_DFS ? dfs_finish : best_first_finish)(search);
    return search->result;
}

int search_waiting(const Search *search, Point *tiles, int capacity)
{
    return (search->algorithm == ALGORITHM_DFS ? dfs_waiting : best_first_waiting)(search, tiles,
                                                                                   capacity);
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
