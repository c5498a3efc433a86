/* The renderer that turns a draw list into character cells. */
#pragma once

#include "client/term/cells/cells.h"
#include "client/view/draw/canvas.h"

/* Leaves the grid finished, and of the canvas's size. If the canvas has images, mazes and figures
 * are left to the compositor. */
void render_cells(const Canvas *canvas, CellGrid *grid);
