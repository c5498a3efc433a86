/* The sparks that mark a moment: a catch, a revive, an eaten ghost, a link, a cleared level and a
 * won world. They only move and shrink, and never flash. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

/* Draw them before the actors, so that they hide none. */
void sparks_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
