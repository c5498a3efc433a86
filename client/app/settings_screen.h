/* The Settings screen. Each change is applied and saved at once. */
#pragma once

#include "client/app/core/app.h"

/* False if the terminal can't be used, which sets the app's problem. */
bool settings_screen_run(App *app);
