/* What the screens store, by way of the disk queue. Each call returns at once. A failure is left in
 * the app's `disk_failure`, for whichever screen is then shown. */
#pragma once

#include "client/app/core/app.h"
#include "client/model/profile/maze_folder.h"

/* These three store what the app now holds. */
void saving_store_progress(App *app);
void saving_store_settings(App *app);
void saving_store_recording(App *app);

/* Stores the day of the app's streak if it was played, and then brings the streak up to date. */
void saving_update_streak(App *app);

/* Takes over the drawing, and tells in `disk_notice` where it is kept. */
void saving_keep_maze(App *app, NamedDrawing *maze);

/* A private room that was opened from here is on a list of its own as well, where the next two
 * change its key or forget it. */
void saving_add_own_room(App *app, const Address *address);
void saving_add_recent(App *app, const Address *address);
void saving_forget_recent(App *app, const Address *address);

/* Moves a sentence that waits to where a screen shows it. False if there is none. */
bool saving_take(Problem *waiting, Problem *shown);
