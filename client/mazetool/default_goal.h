/* Where `solve` goes when it is not told. */
#pragma once

#include "common/maze/maze.h"
#include "common/search/trace.h"

/* The maze's own goal, or the food that is the longest walk away, or else the bottom right tile.
 * A DFS that runs straight to its goal shows nothing of how it works, so with `shows_dfs` the food
 * that it reaches only after backtracking comes first. This overwrites `search`. */
Point default_goal(const Maze *maze, const SearchGraph *graph, Search *search, Point from,
                   bool shows_dfs);
