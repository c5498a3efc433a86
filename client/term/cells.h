/* A grid of character cells to paint on. Painting outside the clip does nothing. */
#pragma once

#include "client/term/display.h"
#include "client/view/rect.h"
#include "client/view/style.h"

enum { CELL_MARKS = 4, GLYPH_COVERED = 0 /* by the wide glyph to its left */ };

typedef struct {
    int32_t glyph;
    int32_t marks[CELL_MARKS]; /* combining characters, or 0 */
    Style style;
} Cell;

/* Zero it and set `display`. */
typedef struct {
    Display display;
    int width, height;
    Cell *cells; /* owned; row after row */
    Rect clip;
} CellGrid;

/* Makes it blank, and of that size. */
void cells_begin(CellGrid *grid, int width, int height);
/* Turns pixels into glyphs, and glyphs that the display lacks into their stand-ins. */
void cells_finish(CellGrid *grid);
void cells_free(CellGrid *grid);

/* These two take a glyph of one column. */
void cells_put(CellGrid *grid, Point at, int32_t glyph, Style style);
void cells_fill(CellGrid *grid, Rect area, int32_t glyph, Style style);
void cells_text(CellGrid *grid, Point at, const char *text, Style style);
/* A pixel is half a cell: `at.y` counts half rows. */
void cells_pixel(CellGrid *grid, Point at, int ink);
/* A line of pixels that starts beside `from`. */
void cells_ray(CellGrid *grid, Point from, Direction dir, int length, int ink);
void cells_disc(CellGrid *grid, Point centre, int radius, int ink);
/* Puts all that is painted so far in the shade. */
void cells_dim(CellGrid *grid);

/* Whether a disc covers the pixel at `x`, `y` from its centre. */
static inline bool cells_in_disc(int x, int y, int radius)
{
    return x * x + y * y < radius * radius + radius;
}
