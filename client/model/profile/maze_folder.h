/* The person's own maze files, as far as the model needs them. */
#pragma once

#include "common/base/problem.h"
#include "common/grid/grid.h"
#include "protocol/protocol.h"

enum { DRAWING_PLAYER = 'P', DRAWING_GHOST = 'G' };

typedef struct {
    char name[MAZE_NAME_SIZE];
    Grid drawing; /* owned; its tiles, with those two letters on the starts */
} NamedDrawing;

typedef struct {
    int count;
    char **names; /* owned, like each of them; they may hold any bytes */
} FileNames;

typedef struct {
    FileNames (*list)(void);
    bool (*load)(const char *file_name, NamedDrawing *maze, Problem *problem);
} MazeFolder;
