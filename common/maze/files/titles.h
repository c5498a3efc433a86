/* The lines of words above a maze, for this folder only. */
#pragma once

#include "common/maze/files/legend.h"
#include "common/maze/files/source.h"

/* Moves the source on to the first line of the maze itself. If all lines are words, it stays. */
void titles_skip(Source *source, const Legend *legend);
