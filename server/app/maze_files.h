/* The files that --maze and --mazes name. */
#pragma once

#include "server/app/options.h"

/* Starts zeroed. */
typedef struct {
    MazeFile *files; /* owned, with their paths */
    int count;
} MazeFiles;

/* A file in the folder that can't be played is only logged. Free them even after a failure. */
bool maze_files_load(MazeFiles *files, const ServerOptions *options, Problem *problem);
void maze_files_free(MazeFiles *files);
