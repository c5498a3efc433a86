/* Changing a generated maze while it is played. maze.h has the generator itself. */
#pragma once

#include "common/maze/maze.h"

typedef enum { HALF_LEFT, HALF_RIGHT } MazeHalf;

/* A copy of a maze that maze_generate made from `seed`, or that came from one, in which one half
 * has its `shape`th other set of corridors, full of dots. The corridors through the `kept` tiles
 * stay open, and so do the box, the starts and the tunnels. */
Maze maze_reshape(const Maze *maze, uint64_t seed, int shape, MazeHalf half, const Point *kept,
                  int kept_count);
