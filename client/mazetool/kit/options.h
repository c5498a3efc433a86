/* Reads the command line of pacmates-maze, and declares the commands that it leads to. */
#pragma once

#include "common/base/options.h"
#include "common/maze/maze.h"
#include "common/search/trace.h"

typedef enum {
    TOOL_EDIT,
    TOOL_CHECK,
    TOOL_SOLVE,
    TOOL_GENERATE,
    TOOL_SHOW,
    TOOL_LIST,
    TOOL_HELP
} ToolCommand;

/* The strings point into argv, and are NULL if they were not given. */
typedef struct {
    ToolCommand command;
    const char *maze; /* It names a file or a built-in maze. */
    const char *legend;
    const char *queries; /* It names a file. */
    bool json, ascii, animate, race, tree, trace, dead_ends;
    bool has_algorithm, has_moves, has_from, has_to, has_seed;
    Algorithm algorithm;
    SearchRules rules;
    Point from, to;
    int width, height;
    uint64_t seed;
} ToolOptions;

/* The command `help` is answered here, as --help is. */
OptionsOutcome tool_options_parse(int argc, char **argv, ToolOptions *options, Problem *problem);

/* Each command prints its own results and errors. These two return the exit status: EXIT_SUCCESS
 * for a playable maze or a path, EXIT_FAILURE for none, and EXIT_WRONG_CALL where the question
 * could not be answered. */
int tool_check(const ToolOptions *options, const Maze *maze);
int tool_solve(const ToolOptions *options, const Maze *maze);

/* Returns the exit status that window_close gives, or EXIT_WRONG_CALL if it could not start. */
int tool_edit(const ToolOptions *options);
