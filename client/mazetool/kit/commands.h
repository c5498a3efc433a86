/* The commands of pacmates-maze that are more than a few lines. Each prints its own results and
 * errors. */
#pragma once

#include "client/mazetool/kit/options.h"
#include "common/maze/maze.h"

/* Both return the exit status: EXIT_SUCCESS for a playable maze or a path, EXIT_FAILURE for none,
 * and EXIT_WRONG_CALL where the question could not be answered. */
int tool_check(const ToolOptions *options, const Maze *maze);
int tool_solve(const ToolOptions *options, const Maze *maze);

/* EXIT_FAILURE if a signal or Ctrl-C ended it, and EXIT_WRONG_CALL if it could not start. */
int tool_edit(const ToolOptions *options);
