/* Lends the terminal to the maze editor, which is the pacmates-maze beside this program. */
#pragma once

#include "client/app/core/app.h"

/* Returns once the editor has ended. A failure sets the app's problem. */
void editor_run(App *app);
