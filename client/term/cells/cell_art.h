/* The game's art in character cells. */
#pragma once

#include "client/term/cells/cells.h"

void figures_draw_player(CellGrid *grid, Place place, const PlayerPose *pose);
void figures_draw_ghost(CellGrid *grid, Place place, const GhostPose *pose);
/* A maze's walls, and the props that are part of its tiles. */
void terrain_draw(CellGrid *grid, Projection projection, const MazePose *pose);
void terrain_draw_prop(CellGrid *grid, Place place, const PropPose *pose);
/* Players and ghosts come out without their faces. */
void mosaic_draw(CellGrid *grid, Footprint footprint, SpriteKey sprite);
