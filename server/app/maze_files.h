/* The files that --maze and --mazes name, and those that later appear in that folder. */
#pragma once

#include <uv.h>

#include "server/app/options.h"

typedef struct MazeFile MazeFile;
typedef struct SeenFile SeenFile;

/* Starts zeroed. While `work` is queued, the files and what was seen belong to the other thread. */
typedef struct {
    MazeFile *files; /* owned, with their paths */
    int count, offered_count;
    const char *folder; /* or NULL */
    SeenFile *seen;     /* what the folder held at the last look */
    int seen_count;
    Buffer complaints; /* each ends with a NUL, and waits to be logged */
    Hub *hub;          /* NULL unless the folder is being watched */
    uv_timer_t timer;
    uv_work_t work;
} MazeFiles;

/* Opens a maze as maze_open does, and refuses one that can't be played. */
bool maze_files_open(const char *name, const char *legend, Maze *maze, Problem *problem);

/* A file in the folder that can't be played is only logged. Free them even after a failure. */
bool maze_files_load(MazeFiles *files, const ServerOptions *options, Problem *problem);
/* Offers the files to the hub, and later each new one. Its timer keeps no loop alive. */
void maze_files_watch(MazeFiles *files, uv_loop_t *loop, Hub *hub);
void maze_files_stop(MazeFiles *files);
void maze_files_free(MazeFiles *files);
