#pragma once

#include "common/maze/maze.h"

/* The maze of a stage, from 1. */
Maze journey_maze(int stage);
