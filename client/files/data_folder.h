/* What the client keeps in the data folder: the person's own mazes, progress and streak. */
#pragma once

#include "client/model/profile/maze_folder.h"
#include "client/model/profile/progress.h"
#include "client/model/sync/room_state.h"
#include "common/base/problem.h"

/* The files in the folder "mazes". */
extern const MazeFolder own_mazes;

/* Reads a maze that is to be brought to a server. A built-in maze or a series gives only its name.
 * `legend` may be NULL. */
bool own_mazes_open(const char *path, const char *legend, NamedDrawing *named, Problem *problem);
/* Stores a copy among them. The report says where it is kept, or else why it is not. */
bool own_mazes_keep(const NamedDrawing *maze, Problem *report);

/* Any number of clients may share the progress file. */

/* Adds what the file holds to `progress`. No file is no failure. */
bool progress_file_load(Progress *progress, Problem *problem);
/* Adds `progress` to what the file holds. A file that can't be read is left as it is. */
bool progress_file_store(const Progress *progress, Problem *problem);

/* Stores the streak's day if it was played, and then fills in the rest from the days stored. */
bool streak_folder_update(Streak *streak, Problem *problem);
