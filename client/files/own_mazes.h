/* The person's maze files: those in the data folder's "mazes", and one that --maze names. */
#pragma once

#include "client/model/profile/maze_shelf.h"

extern const MazeShelf own_mazes;

/* Reads a maze that is to be brought to a server. A built-in maze or a series gives only its name.
 * `legend` may be NULL. */
bool own_mazes_open(const char *path, const char *legend, NamedDrawing *named, Problem *problem);
/* Stores a copy among them. The report says where it is kept, or else why it is not. */
bool own_mazes_keep(const NamedDrawing *maze, Problem *report);
