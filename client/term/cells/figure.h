/* Figures of three characters: for lines of text, and for terminals that can show nothing finer. */
#pragma once

#include "client/term/cells/cells.h"
#include "client/view/draw/pose.h"

void figure_draw_player(CellGrid *grid, Point at, const PlayerPose *pose);
void figure_draw_ghost(CellGrid *grid, Point at, const GhostPose *pose);
/* For a prop that has a sign. `size` is how many rows a tile has. */
void figure_draw_prop(CellGrid *grid, Point at, const PropPose *pose, int size);

/* The letter by which a ghost is known without colour. It is a capital in a chase. */
static inline int32_t figure_ghost_letter(const GhostPose *pose)
{
    return characters[pose->character].letters[pose->state == GHOST_CHASE];
}
