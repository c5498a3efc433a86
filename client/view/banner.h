/* What each phase puts over the maze: the lobby's prompt, the countdown, a pause, the results. */
#pragma once

#include "client/view/scene.h"

/* It keeps clear of the row `avoid_y`, where the player stands. `larger_at` is the viewport's. */
void banner_draw(Canvas *canvas, Rect area, int avoid_y, Point larger_at, const Scene *scene);
