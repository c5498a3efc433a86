/* Where a thing in a maze lies on the screen. The screen is measured in cells, and a cell in
 * pixels: the terminal's own if it shows images, and otherwise CELL_WIDTH by CELL_HEIGHT imagined
 * ones. A place keeps the maze's fine position, so that each renderer rounds it only as far as it
 * must. */
#pragma once

#include "client/view/draw/rect.h"

/* A block is half a cell, and so about square. */
enum { CELL_WIDTH = 4, CELL_HEIGHT = 8, BLOCK_PIXELS = 4 };
/* A scale is in blocks a tile. At the smallest, a tile is two cells of one row. */
enum { TEXT_SCALE = 2, MAX_SCALE = 6 };
/* A pitch is in pixels a tile. A figure in a line of text has to keep to its row. */
enum { INLINE_PITCH = 5, TEXT_PITCH = TEXT_SCALE * BLOCK_PIXELS };
/* Below this, three characters say more than a prop's outline. */
enum { FINE_PROP_PITCH = 4 * BLOCK_PIXELS };

typedef struct {
    Point origin; /* the centre of tile 0,0, in pixels */
    int pitch;
    int unit;   /* the steps of a position from one tile to the next */
    Point cell; /* its size in pixels */
} Projection;

typedef struct {
    Projection projection;
    Point position;
} Place;

/* Where a figure of blocks stands: midway between the lines of its corridor's walls, and so either
 * in the middle of a cell or on its edge. */
typedef struct {
    Point cell;
    Point middle; /* in pixels from that cell's top left */
    int diameter; /* in pixels */
} Footprint;

Place place_of_tile(Projection projection, Point tile);
/* These two are for a figure that stands outside any maze. `block.y` counts half rows. */
Place place_at_half_block(Point block, int scale);
Place place_in_text(Point cell);

Point place_pixel(Place place);
Point place_cell(Place place);
Footprint place_footprint(Place place);
/* The cells that the figure there may reach, where figures are larger than one row. */
Rect place_figure_cells(Place place);

/* The tiles that may show in `area`, a rectangle of cells. */
Rect projection_tiles(Projection projection, Rect area, const Grid *maze);

/* No real terminal has cells as small as CELL_WIDTH by CELL_HEIGHT pixels. */
static inline bool projection_is_for_images(Projection projection)
{
    return !point_equal(projection.cell, (Point){CELL_WIDTH, CELL_HEIGHT});
}
