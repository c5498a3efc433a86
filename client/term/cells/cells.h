/* A grid of character cells to paint on. Painting outside the clip does nothing. */
#pragma once

#include "client/term/art/sprite_key.h"
#include "client/term/device/display.h"
#include "client/view/draw/rect.h"
#include "client/view/draw/style.h"

enum { CELL_MARKS = 4, GLYPH_COVERED = 0 /* by the wide glyph to its left */ };

typedef struct {
    int32_t glyph;
    int32_t marks[CELL_MARKS]; /* combining characters, or 0 */
    Style style;
    bool pictured; /* it is part of an image or of a maze, and no text lies over it */
} Cell;

/* Zero it and set `display`. */
typedef struct {
    Display display;
    int width, height;
    Cell *cells; /* owned; row after row */
    int *items;  /* owned; for each cell, the last item of the draw list to paint it */
    Rect clip;
    int item;       /* the one that is being painted */
    bool picturing; /* that item is a maze or a figure, so a pictured cell stays pictured */
    bool has_halves;
    SpriteKeyCache mosaics;
} CellGrid;

/* Makes it blank, and of that size. */
void cells_begin(CellGrid *grid, int width, int height);
/* Turns half blocks into glyphs, and glyphs that the display lacks into their stand-ins. */
void cells_finish(CellGrid *grid);
void cells_free(CellGrid *grid);

/* These two take a glyph of one column. */
void cells_put(CellGrid *grid, Point at, int32_t glyph, Style style);
void cells_fill(CellGrid *grid, Rect area, int32_t glyph, Style style);
void cells_text(CellGrid *grid, Point at, const char *text, Style style);
/* Paints the upper or the lower half of a cell. `at.y` counts half rows. */
void cells_half_block(CellGrid *grid, Point at, int ink);
/* Blanks the cells and marks them `pictured`. */
void cells_give_to_picture(CellGrid *grid, Rect area);
/* Puts all that is painted so far in the shade. */
void cells_dim(CellGrid *grid);
