/* Draws a maze's walls and props in cells. */
#pragma once

#include "client/term/cells/cells.h"
#include "client/view/draw/pose.h"

void terrain_draw(CellGrid *grid, Projection projection, const MazePose *pose);
void terrain_draw_prop(CellGrid *grid, Place place, const PropPose *pose);
