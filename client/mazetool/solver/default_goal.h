/* Where `solve` goes when it is not told. */
#pragma once

#include "common/maze/maze.h"
#include "common/search/trace.h"

/* The maze's own goal, or the food that is the longest walk away, or else the bottom right tile.
 * This overwrites `search`. */
Point default_goal(const Maze *maze, const SearchGraph *graph, Search *search, Point from);
