/* The part of a maze that is on the screen, with one symbol a tile. A large maze scrolls. */
#pragma once

#include "client/view/draw/canvas.h"

/* From a tile of half a cell, which is only a colour, to one of 6 cells by 3. */
typedef enum { ZOOM_TINY, ZOOM_NARROW, ZOOM_SQUARE, ZOOM_LARGE, ZOOM_HUGE } Zoom;

typedef struct {
    Zoom zoom;
    Rect tiles; /* those in sight */
    Rect cells; /* where they are */
} Viewport;

bool viewport_fits(Rect area, Zoom zoom, const Grid *maze);
/* The largest zoom from `least` to `most` at which the whole maze fits, or else `least`. */
Zoom viewport_best_zoom(Rect area, const Grid *maze, Zoom least, Zoom most);
/* At the top left of `area`, with `centre` as near the middle as the maze allows. */
Viewport viewport_in(Rect area, Zoom zoom, const Grid *maze, Point centre);
Point viewport_centre(const Viewport *viewport);
bool viewport_is_whole(const Viewport *viewport, const Grid *maze);

Rect viewport_cells_of(const Viewport *viewport, Point tile);
/* For a cell outside the viewport, the nearest tile in sight. */
Point viewport_tile_at(const Viewport *viewport, Point cell);

/* A tile that is out of sight is left out. */
void viewport_draw_symbol(Canvas *canvas, const Viewport *viewport, Point tile, char symbol);
void viewport_draw_text(Canvas *canvas, const Viewport *viewport, Point tile, const char *text,
                        Style style);
void viewport_draw_rows(Canvas *canvas, const Viewport *viewport, const Grid *rows);
