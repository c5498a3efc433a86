/* A viewport is the part of a maze that is on the screen, with one symbol a tile. */
#pragma once

#include "client/view/draw/canvas.h"

/* A tile takes from half a cell, where it is only a colour, to 6 cells by 3. */
typedef enum { ZOOM_TINY, ZOOM_NARROW, ZOOM_SQUARE, ZOOM_LARGE, ZOOM_HUGE } Zoom;

/* Zero it. */
typedef struct {
    Zoom zoom;
    Point centre;
    bool pinned; /* The user has placed it, so it follows neither the cursor nor a search. */
    Rect tiles;  /* These were in sight in the last frame. */
    Rect cells;  /* They were drawn here. */
} Viewport;

bool viewport_fits(Rect area, Zoom zoom, const Grid *maze);
/* Returns the largest zoom from `least` to `most` at which the whole maze fits, or else `least`. */
Zoom viewport_best_zoom(Rect area, const Grid *maze, Zoom least, Zoom most);
/* Puts it at the top left of `area`, and moves its centre as far as the maze's edges demand. */
void viewport_place(Viewport *viewport, Rect area, const Grid *maze);
void viewport_scroll(Viewport *viewport, Direction dir, int tiles);

Rect viewport_cells_of(const Viewport *viewport, Point tile);
/* For a cell outside the viewport, this returns the nearest tile in sight. */
Point viewport_tile_at(const Viewport *viewport, Point cell);

/* A tile that is out of sight is left out. */
void viewport_draw_symbol(Canvas *canvas, const Viewport *viewport, Point tile, char symbol);
void viewport_draw_text(Canvas *canvas, const Viewport *viewport, Point tile, const char *text,
                        Style style);
void viewport_draw_rows(Canvas *canvas, const Viewport *viewport, const Grid *rows);
