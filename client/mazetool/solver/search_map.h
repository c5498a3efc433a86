/* One search of a lesson, drawn over the plan of its maze. */
#pragma once

#include "client/mazetool/kit/plan.h"
#include "client/mazetool/solver/playback.h"

/* Where a plan looks, if it can't show the whole maze. */
typedef struct {
    Point centre;
    bool following;
    int64_t moved_at_ms;
    Plan plan; /* as of the last picture */
} MapCamera;

/* Aims the camera, at `held` or else at the tile in hand, and draws. `held` is the start or the
 * goal while it is being moved, or NULL. */
void search_map_draw(Canvas *canvas, Rect area, Zoom zoom, MapCamera *camera,
                     const Playback *playback, const Runner *runner, const Point *held);

/* "N", "NE" and so on. */
const char *search_map_compass(Point step);
