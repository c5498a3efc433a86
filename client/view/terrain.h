/* Draws a maze's walls, doors and food. */
#pragma once

#include "client/view/scene.h"
#include "client/view/viewport.h"

void terrain_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
