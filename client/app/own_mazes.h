/* The person's maze files: those in the data folder's "mazes", and one that --maze names. */
#pragma once

#include "client/model/maze_shelf.h"

extern const MazeShelf own_mazes;

/* Reads a maze that is to be brought to a server. A built-in maze or a series gives only its name.
 * `legend` may be NULL. */
bool own_mazes_open(const char *path, const char *legend, NamedDrawing *named, Problem *problem);
