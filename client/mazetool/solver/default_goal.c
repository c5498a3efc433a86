#include "client/mazetool/solver/default_goal.h"

#include <string.h>

Point default_goal(const Maze *maze, const SearchGraph *graph, Search *search, Point from)
{
    if (maze->has_goal)
        return maze->goal;
    const Grid *grid = &maze->grid;
    Tile food = grid_count(grid, TILE_DOT) > 0 ? TILE_DOT : TILE_COOKIE;
    const char *first = memchr(grid->tiles, food, grid_area(grid));
    if (maze->player_start_count == 0 || !first)
        return (Point){grid->width - 1, grid->height - 1};

    search_run(search, graph, ALGORITHM_DIJKSTRA,
               &(SearchQuery){.from = from, .to = SEARCH_NO_GOAL});
    /* If no food is within reach, this one stays the goal, and the answer is "no path". */
    Point goal = grid_point(grid, (int)(first - grid->tiles));
    int most = -1;
    for (int i = 0; i < grid_area(grid); i++) {
        Point at = grid_point(grid, i);
        if (grid->tiles[i] == (char)food && search_mark(search, at) != MARK_UNSEEN &&
            search_cost(search, at) > most) {
            most = search_cost(search, at);
            goal = at;
        }
    }
    return goal;
}
