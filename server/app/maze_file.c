#include "server/app/maze_file.h"

#include <string.h>

#include "common/maze/open.h"

bool maze_file_load(const ServerOptions *options, Maze *maze, Problem *problem)
{
    const char *name = options->hub.maze;
    Problem reason;
    if (!name || maze_name_is_reserved(name))
        return true;
    if (!maze_open(name, options->legend, maze, NULL, &reason))
        return problem_set(
            problem, "%s%s", reason.text,
            strpbrk(name, "./") ? "" : " (`pacmates-maze list` names the built-in mazes)");
    return maze_is_playable(maze, &reason) || problem_set(problem, "%s: %s", name, reason.text);
}
