#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "client/mazetool/commands.h"
#include "common/base/problem.h"
#include "common/maze/open.h"
#include "common/terms/version.h"

static Outcome command_show(const ToolOptions *options, const Maze *maze)
{
    (void)options;
    Grid drawing = maze_to_drawing(maze);
    for (int y = 0; y < drawing.height; y++)
        printf("%.*s\n", drawing.width, drawing.tiles + y * drawing.width);
    grid_free(&drawing);
    return OUTCOME_YES;
}

static Outcome command_generate(const ToolOptions *options)
{
    uint32_t fresh_seed = 0;
    if (!options->has_seed && getentropy(&fresh_seed, sizeof fresh_seed) != 0) {
        tool_complain("no random seed (%s); give --seed", strerror(errno));
        return OUTCOME_ERROR;
    }
    uint64_t seed = options->has_seed ? options->seed : fresh_seed;
    Maze maze;
    Problem problem;
    if (!maze_generate(options->width, options->height, seed, &maze, &problem)) {
        tool_complain("%s", problem.text);
        return OUTCOME_ERROR;
    }
    command_show(options, &maze);
    if (!options->has_seed && isatty(STDERR_FILENO))
        tool_complain("--seed %" PRIu64 " gives this maze again", seed);
    maze_free(&maze);
    return OUTCOME_YES;
}

static Outcome command_list(void)
{
    for (int i = 0; i < maze_builtin_count(); i++) {
        Maze maze = maze_builtin(i);
        printf("%-10s %dx%d  %3d dots\n", maze_builtin_name(i), maze.grid.width, maze.grid.height,
               grid_count(&maze.grid, TILE_DOT));
        maze_free(&maze);
    }
    return OUTCOME_YES;
}

static Outcome with_maze(const ToolOptions *options,
                         Outcome (*command)(const ToolOptions *, const Maze *))
{
    Maze maze;
    Problem problem;
    bool built_in;
    if (!maze_open(options->maze, NULL, &maze, &built_in, &problem)) {
        tool_complain("%s", problem.text);
        return OUTCOME_ERROR;
    }
    if (built_in && access(options->maze, F_OK) == 0)
        tool_complain("%s is the built-in maze; the file of that name is ./%s", options->maze,
                      options->maze);
    Outcome outcome = command(options, &maze);
    maze_free(&maze);
    return outcome;
}

static Outcome run(const ToolOptions *options)
{
    switch (options->command) {
    case COMMAND_CHECK:
        return with_maze(options, command_check);
    case COMMAND_SOLVE:
        return with_maze(options, command_solve);
    case COMMAND_SHOW:
        return with_maze(options, command_show);
    case COMMAND_GENERATE:
        return command_generate(options);
    case COMMAND_LIST:
        return command_list();
    case COMMAND_HELP:
        fputs(tool_usage, stdout);
        break;
    case COMMAND_VERSION:
        puts("pacmates-maze " PACMATES_VERSION);
        break;
    }
    return OUTCOME_YES;
}

int main(int argc, char **argv)
{
    ToolOptions options;
    Problem problem;
    if (!tool_options_parse(argc, argv, &options, &problem)) {
        tool_complain("%s (see --help)", problem.text);
        return OUTCOME_ERROR;
    }
    Outcome outcome = run(&options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        tool_complain("cannot write the output: %s", strerror(errno));
        return OUTCOME_ERROR;
    }
    return (int)outcome;
}
