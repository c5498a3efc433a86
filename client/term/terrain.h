/* Draws a maze's walls, doors and food in cells. */
#pragma once

#include "client/term/cells.h"
#include "client/view/pose.h"

void terrain_draw_in_text(CellGrid *grid, Projection projection, const MazePose *pose);
void terrain_draw_in_pixels(CellGrid *grid, Projection projection, const MazePose *pose);
