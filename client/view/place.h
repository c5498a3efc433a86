/* Where a thing in a maze lies on the screen. The screen is measured in cells, and in pixels, which
 * are one cell wide and half a cell high. A place keeps the maze's own fine position, so that each
 * renderer rounds it only as far as it must. */
#pragma once

#include "client/view/rect.h"

/* In pixels a tile. At the smallest scale a tile is two cells of one row. */
enum { TEXT_SCALE = 2, MAX_SCALE = 6 };

typedef struct {
    Point origin; /* the pixel at the centre of tile 0,0 */
    int scale;
    int unit; /* the steps of a position from one tile to the next */
} Projection;

typedef struct {
    Projection projection;
    Point position;
} Place;

Place place_of_tile(Projection projection, Point tile);
/* These two are for a figure that stands outside any maze. */
Place place_at_pixel(Point pixel, int scale);
Place place_in_text(Point cell);

Point place_pixel(Place place);
Point place_cell(Place place);

/* The tiles that may show in `area`, a rectangle of cells. */
Rect projection_tiles(Projection projection, Rect area, const Grid *maze);
/* How far a figure reaches from its middle pixel, above TEXT_SCALE. */
int projection_figure_radius(Projection projection);
/* How many rows from a figure's middle a label has to be, so as not to cover it. */
int projection_label_rows(Projection projection);
