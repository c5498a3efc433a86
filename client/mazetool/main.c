#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "client/mazetool/kit/options.h"
#include "common/maze/files/open.h"
#include "common/system/program.h"

static int tool_show(const ToolOptions *options, const Maze *maze)
{
    (void)options;
    Grid rows = maze_to_rows(maze);
    maze_write(&rows, stdout); /* A failure is reported by main. */
    grid_free(&rows);
    return EXIT_SUCCESS;
}

static int tool_generate(const ToolOptions *options)
{
    uint32_t fresh_seed = 0;
    if (!options->has_seed && getentropy(&fresh_seed, sizeof fresh_seed) != 0)
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "no random seed (%s); give --seed", strerror(errno));
    uint64_t seed = options->has_seed ? options->seed : fresh_seed;
    Maze maze;
    Problem problem;
    if (!maze_generate(options->width, options->height, seed, &maze, &problem))
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s", problem.text);
    tool_show(options, &maze);
    if (!options->has_seed && isatty(STDERR_FILENO))
        program_complain("--seed %" PRIu64 " gives this maze again", seed);
    maze_free(&maze);
    return EXIT_SUCCESS;
}

static int tool_list(void)
{
    for (int i = 0; i < maze_builtin_count(); i++) {
        Maze maze = maze_builtin(i);
        printf("%-10s %dx%d  %3d dots\n", maze_builtin_name(i), maze.grid.width, maze.grid.height,
               grid_count(&maze.grid, TILE_DOT));
        maze_free(&maze);
    }
    return EXIT_SUCCESS;
}

static int with_maze(const ToolOptions *options, int (*command)(const ToolOptions *, const Maze *))
{
    Maze maze;
    Problem problem;
    bool built_in;
    if (!maze_open(options->maze, options->legend, &maze, &built_in, &problem))
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s", problem.text);
    if (built_in && access(options->maze, F_OK) == 0)
        program_complain("%s is the built-in maze; the file of that name is ./%s", options->maze,
                         options->maze);
    int status = command(options, &maze);
    maze_free(&maze);
    return status;
}

static int run(const ToolOptions *options)
{
    switch (options->command) {
    case TOOL_EDIT:
        return tool_edit(options);
    case TOOL_CHECK:
        return with_maze(options, tool_check);
    case TOOL_SOLVE:
        return with_maze(options, tool_solve);
    case TOOL_SHOW:
        return with_maze(options, tool_show);
    case TOOL_GENERATE:
        return tool_generate(options);
    default:
        return tool_list();
    }
}

int main(int argc, char **argv)
{
    program_start("pacmates-maze");
    program_adopt_locale();
    ToolOptions options;
    Problem problem;
    OptionsOutcome outcome = tool_options_parse(argc, argv, &options, &problem);
    if (outcome == OPTIONS_WRONG)
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s See pacmates-maze --help.", problem.text);
    int status = outcome == OPTIONS_RUN ? run(&options) : EXIT_SUCCESS;
    /* EXIT_FAILURE would be taken for an answer. */
    return program_flush(&problem) ? status : PROGRAM_FAIL(EXIT_WRONG_CALL, "%s", problem.text);
}
