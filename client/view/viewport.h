/* Where a maze lies on the canvas: how large it is drawn, and what part of it is in sight. */
#pragma once

#include "client/view/figure.h"

/* The tile at the top left of a maze that is larger than its window. Zeroed, it is ready. */
typedef struct {
    Point corner;
} Camera;

typedef struct {
    Rect window;  /* in cells */
    Point origin; /* the pixel at the centre of tile 0,0 */
    int scale;    /* pixels a tile; at TEXT_SCALE a tile is two cells of text */
    int unit;
} Viewport;

/* Takes the largest scale at which the maze fits `columns` by `rows`, and sizes the window. */
Viewport viewport_fit(const Canvas *canvas, const Grid *maze, int unit, int columns, int rows);
/* Centres the window in `area`, and scrolls until `focus`, a tile, is well inside it. */
void viewport_aim(Viewport *viewport, Rect area, const Grid *maze, Camera *camera, Point focus);

/* The tiles that may show in the window. */
Rect viewport_tiles(const Viewport *viewport, const Grid *maze);
/* A position is in the server's units. */
Point viewport_position(const Viewport *viewport, Point tile);
Point viewport_pixel(const Viewport *viewport, Point position);
Point viewport_cell(const Viewport *viewport, Point position);
