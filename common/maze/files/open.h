/* Turns the MAZE of a command line into a maze, by one rule for all the programs. */
#pragma once

#include "common/base/problem.h"
#include "common/maze/maze.h"
#include "common/system/path.h"

/* These name a series of mazes, which a server plays level by level. They are never files. */
#define MAZE_TOUR "tour"
#define MAZE_GATES "gates"
#define MAZE_RANDOM "random"

/* Returns whether the name is that of a built-in maze or of a series. */
bool maze_name_is_reserved(const char *name);

/* A name that means nothing else may be one of the user's own mazes, with or without its ".txt".
 * Returns the path of that, kept in `own`, or else `name`, which may be NULL. */
const char *maze_locate(const char *name, Path *own);

/* A built-in maze's name always means that maze, so a file called "classic" is "./classic".
 * Anything else is a path, with "-" for standard input. `legend` is the text of --legend, or NULL,
 * and goes only with a file. A series is refused, since it is not one maze.
 * On failure there is nothing to free. `built_in` may be NULL. */
bool maze_open(const char *name, const char *legend, Maze *maze, bool *built_in, Problem *problem);
