/* Figures in block characters: the art's outline as a mosaic, and a face that falls on whole
 * cells. They reach as far as the lines of the walls beside them. */
#pragma once

#include "client/term/cells/cells.h"
#include "client/view/draw/pose.h"

void block_figure_draw_player(CellGrid *grid, Place place, const PlayerPose *pose);
void block_figure_draw_ghost(CellGrid *grid, Place place, const GhostPose *pose);
