/* Plays a maze with `pacmates solo`, in a temporary folder, so that no score is kept. */
#pragma once

#include "client/mazetool/kit/window.h"
#include "common/maze/maze.h"

/* Returns when the game has ended. The caller must have nothing else on the window's loop. `name`
 * is what the game calls the maze. */
bool playtest_run(Window *window, const Grid *rows, const char *name, Problem *problem);
