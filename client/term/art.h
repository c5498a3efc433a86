/* The two ways of drawing the things in a maze with cells. */
#pragma once

#include "client/term/cells.h"
#include "client/view/pose.h"

typedef struct {
    void (*maze)(CellGrid *grid, Projection projection, const MazePose *pose);
    void (*player)(CellGrid *grid, Place place, const PlayerPose *pose);
    void (*ghost)(CellGrid *grid, Place place, const GhostPose *pose);
    void (*fruit)(CellGrid *grid, Place place);
    void (*dot)(CellGrid *grid, Place place);
    void (*cookie)(CellGrid *grid, Place place);
    void (*path_step)(CellGrid *grid, Place place, Direction dir, int ink);
} Art;

/* At TEXT_SCALE, where a figure is three characters of one row. */
extern const Art figure_art;
/* At larger scales, in half blocks. */
extern const Art sprite_art;

/* The letter by which a ghost is known in both. It is a capital in a chase. */
static inline int32_t art_ghost_face(const GhostPose *pose)
{
    return (pose->state == POSE_CHASE ? u"ÖÄËÜÏ" : u"öäëüï")[pose->character];
}
