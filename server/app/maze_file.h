/* The file that --maze names. */
#pragma once

#include "common/maze/maze.h"
#include "server/app/options.h"

/* Leaves `maze` empty if --maze names no file. The caller frees it, fault or not. */
bool maze_file_load(const ServerOptions *options, Maze *maze, Problem *problem);
