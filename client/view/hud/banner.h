/* What each phase puts over the maze: the lobby's prompt, the countdown, a pause, the results. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

void banner_draw(Canvas *canvas, Rect area, const Viewport *viewport, const Scene *scene);
