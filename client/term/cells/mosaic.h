/* Draws the art in cells. Each cell gets the block character and the two inks that come closest to
 * the art there. Players and ghosts come out without their faces. */
#pragma once

#include "client/term/cells/cells.h"
#include "client/view/draw/pose.h"

void mosaic_draw(CellGrid *grid, Footprint footprint, SpriteKey sprite);
void mosaic_draw_prop(CellGrid *grid, Place place, const PropPose *pose);
