#include "client/mazetool/default_goal.h"

#include <string.h>

/* Makes floor of the tiles that the DFS passes before it first backtracks. */
static void clear_first_descent(Grid *grid, const SearchGraph *graph, Search *search,
                                const SearchQuery *query)
{
    search_start(search, graph, ALGORITHM_DFS, query);
    do
        grid_set(grid, search_in_hand(search), TILE_FLOOR);
    while (search_step(search) &&
           search_waiting(search, NULL, 0) == search_result(search).expanded);
}

/* After a full run of Dijkstra, the first of the farthest `wanted` tiles that it reached. False,
 * with `goal` unchanged, if it reached none. */
static bool find_farthest(const Search *search, const Grid *grid, Tile wanted, Point *goal)
{
    int most = -1;
    for (int i = 0; i < grid_area(grid); i++) {
        if (grid->tiles[i] != (char)wanted)
            continue;
        Point at = grid_point(grid, i);
        if (search_mark(search, at) != MARK_UNSEEN && search_cost(search, at) > most) {
            most = search_cost(search, at);
            *goal = at;
        }
    }
    return most >= 0;
}

Point default_goal(const Maze *maze, const SearchGraph *graph, Search *search, Point from,
                   bool shows_dfs)
{
    if (maze->has_goal)
        return maze->goal;
    const Grid *grid = &maze->grid;
    Tile food = grid_count(grid, TILE_DOT) > 0 ? TILE_DOT : TILE_COOKIE;
    const char *first = memchr(grid->tiles, food, grid_area(grid));
    if (maze->player_start_count == 0 || !first)
        return (Point){grid->width - 1, grid->height - 1};

    SearchQuery everywhere = {.from = from, .to = SEARCH_NO_GOAL};
    Grid preferred = grid_copy(grid);
    if (shows_dfs)
        clear_first_descent(&preferred, graph, search, &everywhere);
    search_run(search, graph, ALGORITHM_DIJKSTRA, &everywhere);
    /* If no food is within reach, this one stays the goal, and the answer is "no path". */
    Point goal = grid_point(grid, (int)(first - grid->tiles));
    if (!find_farthest(search, &preferred, food, &goal))
        find_farthest(search, grid, food, &goal);
    grid_free(&preferred);
    return goal;
}
