/* Where a maze lies on the canvas: how large it is drawn, and what part of it is in sight. */
#pragma once

#include "client/view/draw/canvas.h"

/* The tile at the top left of a maze that is larger than its window. Zeroed, it is ready. */
typedef struct {
    Point corner;
} Camera;

typedef struct {
    Rect window; /* in cells */
    Projection projection;
    bool scrolls;    /* the window shows only a part of the maze */
    Point larger_at; /* a canvas only a little larger that would have larger figures; or 0, 0 */
} Viewport;

/* Takes the largest scale at which the maze fits `columns` by `rows`, and sizes the window. */
Viewport viewport_fit(const Canvas *canvas, const Grid *maze, int unit, int columns, int rows);
/* Centres the window in `area`, and scrolls until `focus`, a tile, is well inside it. */
void viewport_aim(Viewport *viewport, Rect area, const Grid *maze, Camera *camera, Point focus);
