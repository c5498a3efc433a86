/* The picture of one moment, as a draw list: what is where, from back to front. How each thing
 * looks in cells or in pixels is for a renderer to decide. Nothing shows outside the clip. */
#pragma once

#include "client/view/draw/pose.h"
#include "common/base/buffer.h"
#include "common/base/moment.h"

typedef enum {
    DRAW_FILL,
    DRAW_TEXT,
    DRAW_HALF_BLOCK,
    DRAW_DIM,
    DRAW_MAZE,
    DRAW_PLAYER,
    DRAW_GHOST,
    DRAW_PROP,
} DrawKind;

typedef struct {
    DrawKind kind;
    Rect clip;
    Place place; /* of DRAW_MAZE and the kinds after it */
    union {
        struct {
            Rect area;
            int32_t glyph;
            Style style;
        } fill;
        struct {
            Point at;
            size_t offset; /* into the canvas's `texts` */
            Style style;
        } text;
        struct {
            Point at;
            int ink;
        } half_block;
        MazePose maze;
        PlayerPose player;
        GhostPose ghost;
        PropPose prop;
    };
} DrawItem;

#define NO_CARET ((Point){-1, -1})

/* Zero it and set the first four. */
typedef struct {
    int max_scale;     /* the largest at which its renderer can draw a maze */
    bool coloured;     /* whether its renderer can tell the inks apart */
    Point cell_pixels; /* the size of a cell if mazes and figures are images, or else 0, 0 */
    bool calm;         /* the player wants nothing that blinks or flies about */
    int width, height; /* in cells */
    Rect clip;
    int64_t now_ms;
    int64_t stale_at_ms; /* when time alone will change the picture */
    Point caret; /* where typed text goes, or NO_CARET; a fill over it or a shade hides it */
    /* The mouse is left to the terminal, to select and to paste with. Its wheel may then come as
     * the arrows up and down. */
    bool leaves_mouse;

    DrawItem *items; /* owned */
    int item_count, item_capacity;
    Buffer texts; /* owned; each ends in a NUL */
} Canvas;

/* Starts a blank picture. */
void canvas_begin(Canvas *canvas, int width, int height, int64_t now_ms);
void canvas_free(Canvas *canvas);

static inline bool canvas_has_images(const Canvas *canvas)
{
    return canvas->cell_pixels.x > 0;
}

Rect canvas_bounds(const Canvas *canvas);
/* Narrows the clip, and returns the old one for the caller to put back. */
Rect canvas_clip(Canvas *canvas, Rect area);
/* Whether `until_ms` is still to come; if so, the picture is stale by then. */
bool canvas_before(Canvas *canvas, int64_t until_ms);
/* Rounds up, and gives 0 once the time has come. The picture is stale when the number changes. */
int canvas_seconds_until(Canvas *canvas, int64_t until_ms);

/* These two take a glyph of one column. */
void canvas_put(Canvas *canvas, Point at, int32_t glyph, Style style);
void canvas_fill(Canvas *canvas, Rect area, int32_t glyph, Style style);
/* Puts all that is drawn so far in the shade, behind a question. */
void canvas_dim(Canvas *canvas);
/* Draws printable UTF-8 and returns the column after it. */
int canvas_text(Canvas *canvas, Point at, const char *text, Style style);
/* `at.y` counts half rows. */
void canvas_half_block(Canvas *canvas, Point at, int ink);

/* Draws a maze's walls, doors and food. */
void canvas_maze(Canvas *canvas, Projection projection, MazePose pose);
void canvas_player(Canvas *canvas, Place place, PlayerPose pose);
void canvas_ghost(Canvas *canvas, Place place, GhostPose pose);
void canvas_prop(Canvas *canvas, Place place, PropPose pose);
