/* Finds the place over a maze at which a box hides the least that matters. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

/* In `area`, and no larger than it. Before all else it spares the ghosts that can catch, then the
 * players, and then gates and plates. Among equal places it keeps near the middle of the top. */
Rect placement_find(const Viewport *viewport, const Scene *scene, Rect area, int columns, int rows);
