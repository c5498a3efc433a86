/* Draws the art in cells. Each cell gets the block character and the two inks that come closest to
 * the art there. Players and ghosts come out without their faces. */
#pragma once

#include "client/term/cells.h"
#include "client/view/pose.h"

/* Where a figure stands: midway between the lines of its corridor's walls, and so either in the
 * middle of a cell or on its edge. */
typedef struct {
    Point cell;
    Point middle; /* in dots from that cell's top left */
    int diameter; /* in dots */
} Stand;

Stand mosaic_stand(Place place);
void mosaic_draw(CellGrid *grid, Stand stand, Motif motif);
void mosaic_draw_prop(CellGrid *grid, Place place, const PropPose *pose);
