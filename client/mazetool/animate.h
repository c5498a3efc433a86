/* Plays a search on the terminal, a step at a time. */
#pragma once

#include "common/base/problem.h"
#include "common/maze/maze.h"
#include "common/search/trace.h"

/* Returns when the user leaves, with the terminal as it was found. `algorithm` is then the one
 * that was on show, and `search` holds it as far as it had come. Ctrl-C or a signal
 * ends the program instead, also with the terminal as it was found. */
bool animate_search(const Maze *maze, const SearchGraph *graph, Search *search,
                    const SearchQuery *query, Algorithm *algorithm, Problem *problem);
