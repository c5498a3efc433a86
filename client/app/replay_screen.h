/* Joins a Replay to its file, the keyboard and the screen. */
#pragma once

#include "client/app/core/app.h"

/* A file that is damaged part of the way in still plays, and leaves a word in `app->problem`. */
bool replay_screen_run(App *app, const char *path);
