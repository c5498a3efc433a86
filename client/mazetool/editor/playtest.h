/* Plays a maze with `pacmates solo`, in a temporary folder, so that no score is kept. */
#pragma once

#include <uv.h>

#include "common/maze/maze.h"

/* The caller gives the terminal up first, and has nothing else on the loop. Returns when the game
 * has ended. `name` is what the game calls the maze. */
bool playtest_run(uv_loop_t *loop, const Grid *rows, const char *name, bool ascii,
                  Problem *problem);
