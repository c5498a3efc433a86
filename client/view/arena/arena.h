/* Draws a maze with all that happens in it: actors, their tags and the ghosts' plans. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

void arena_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
