/* The box at the end of a game: how it ended, who did what, and its place among the high scores. */
#pragma once

#include "client/view/arena/scene.h"

/* It may reach past the right of `area`, over the panel. */
void results_draw(Canvas *canvas, Rect area, const Scene *scene);
