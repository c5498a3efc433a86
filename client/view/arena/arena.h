/* Draws a maze with all that happens in it: actors, their tags and the ghosts' plans. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

void arena_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
/* The sparks that mark a catch, a revive, an eaten ghost, a link, a cleared level or a won world.
 * They only move and shrink, and never flash. They are drawn before the actors, to hide none. */
void sparks_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
