/* The command line of pacmates-maze. */
#pragma once

#include "common/base/problem.h"
#include "common/search/trace.h"

typedef enum {
    COMMAND_CHECK,
    COMMAND_SOLVE,
    COMMAND_GENERATE,
    COMMAND_SHOW,
    COMMAND_LIST,
    COMMAND_HELP,
    COMMAND_VERSION,
} ToolCommand;

typedef struct {
    ToolCommand command;
    const char *maze;    /* a file or a built-in name; borrowed from argv */
    const char *queries; /* a file, or NULL; borrowed too */
    bool json, animate, tree;
    bool has_algorithm, has_from, has_to, has_seed;
    Algorithm algorithm;
    SearchRules rules;
    Point from, to;
    int width, height;
    uint64_t seed;
} ToolOptions;

extern const char tool_usage[];

bool tool_options_parse(int argc, char **argv, ToolOptions *options, Problem *problem);
