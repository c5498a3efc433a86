/* The commands of pacmates-maze. Each prints its own results and errors. */
#pragma once

#include "client/mazetool/options.h"
#include "common/base/problem.h"
#include "common/maze/maze.h"

/* The exit status. */
typedef enum { OUTCOME_YES, OUTCOME_NO, OUTCOME_ERROR } Outcome;

Outcome command_check(const ToolOptions *options, const Maze *maze);
Outcome command_solve(const ToolOptions *options, const Maze *maze);

/* Prints one line on standard error, with whatever a user typed in it made safe. */
void tool_complain(const char *format, ...) PRINTF_LIKE(1);
