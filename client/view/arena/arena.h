/* Draws a maze with all that happens in it: actors, their tags and the ghosts' plans. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

void arena_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
/* The sparks that mark a catch, a revive, an eaten ghost, a link, a cleared level or a won world.
 * They only move and shrink, and never flash. They are drawn before the actors, to hide none. */
void sparks_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);
/* The links and pincers that are arming or armed. */
void team_lines_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene);

/* fight.c draws the throne, a crown that nobody carries, and the tiles that a boss strikes. */
void fight_draw_floor(Canvas *canvas, Projection projection, const Scene *scene);
/* Draws a ghost that is part of a boss. */
void fight_draw_part(Canvas *canvas, Place place, const Scene *scene, const WireActor *ghost);
/* The player who had best take this twin, or NOBODY. */
int fight_taker_of(const Scene *scene, const WireActor *ghost);
/* With its hat. */
Rect fight_cells_of_head(Place place);
