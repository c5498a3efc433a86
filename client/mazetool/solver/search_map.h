/* One search of a lesson, drawn over its maze. */
#pragma once

#include "client/mazetool/kit/viewport.h"
#include "client/mazetool/solver/stepper.h"

/* Where a viewport looks, if it can't show the whole maze. */
typedef struct {
    Point centre;
    bool following;
    int64_t moved_at_ms;
    Viewport viewport; /* as of the last frame */
} MapCamera;

/* Aims the camera, at `held` or else at the tile in hand, and draws. `held` is the start or the
 * goal while it is being moved, or NULL. */
void search_map_draw(Canvas *canvas, Rect area, Zoom zoom, MapCamera *camera,
                     const Stepper *stepper, const Runner *runner, const Point *held);

/* "N", "NE" and so on. */
const char *search_map_compass(Point step);
