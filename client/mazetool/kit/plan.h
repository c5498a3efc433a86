/* A maze on the screen as a plan, with one symbol a tile. It scrolls if it is larger than its area.
 */
#pragma once

#include "client/view/draw/canvas.h"

/* From a tile of half a cell, which is only a colour, to one of 6 cells by 3. */
typedef enum { ZOOM_TINY, ZOOM_NARROW, ZOOM_SQUARE, ZOOM_LARGE, ZOOM_HUGE } Zoom;

typedef struct {
    Zoom zoom;
    Rect tiles; /* those in sight */
    Rect cells; /* where they are */
} Plan;

bool plan_fits(Rect area, Zoom zoom, const Grid *maze);
/* The largest zoom from `least` to `most` at which the whole maze fits, or else `least`. */
Zoom plan_best_zoom(Rect area, const Grid *maze, Zoom least, Zoom most);
/* At the top left of `area`, with `centre` as near the middle as the maze allows. */
Plan plan_in(Rect area, Zoom zoom, const Grid *maze, Point centre);
Point plan_centre(const Plan *plan);
bool plan_is_whole(const Plan *plan, const Grid *maze);

Rect plan_cells_of(const Plan *plan, Point tile);
/* For a cell outside the plan, the nearest tile in sight. */
Point plan_tile_at(const Plan *plan, Point cell);

/* A symbol is a character of a maze's rows, or one of picture.h. */
Style plan_style(char symbol);
/* A tile that is out of sight is left out. */
void plan_draw_symbol(Canvas *canvas, const Plan *plan, Point tile, char symbol);
void plan_draw_text(Canvas *canvas, const Plan *plan, Point tile, const char *text, Style style);
void plan_draw_rows(Canvas *canvas, const Plan *plan, const Grid *rows);
