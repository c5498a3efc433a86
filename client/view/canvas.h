/* The picture of one moment, as a grid of cells. Drawing outside the clip does nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/moment.h"
#include "common/grid/grid.h"

/* The fifth ghost only joins large teams on later levels. */
enum { FIRST_GHOSTS = 4, GHOST_CHARACTERS = 5, WALL_THEMES = 4 };

/* Colours by their meaning; the terminal chooses the shades. */
typedef enum {
    INK_DARK, /* the background */
    INK_TEXT,
    INK_BRIGHT,
    INK_FAINT,
    INK_SHADOW,
    INK_KEY,
    INK_ALERT,
    INK_GOOD,
    INK_DOT,
    INK_DOOR,
    INK_HUNTED,
    INK_PUPIL,
    INK_PLAYER, /* one for each seat; the first is for the player at this screen */
    INK_GHOST = INK_PLAYER + 4,
    INK_WALL = INK_GHOST + GHOST_CHARACTERS,
    INK_WALL_INSIDE = INK_WALL + WALL_THEMES,
    INK_COUNT = INK_WALL_INSIDE + WALL_THEMES,
} Ink;

/* Without colour, any paper but INK_DARK shows as reverse video. */
typedef struct {
    uint8_t ink, paper;
    bool bold;
} Style;

static inline Style style_plain(int ink)
{
    return (Style){(uint8_t)ink, INK_DARK, false};
}

static inline Style style_bold(int ink)
{
    return (Style){(uint8_t)ink, INK_DARK, true};
}

static inline Style style_on(int ink, int paper)
{
    return (Style){(uint8_t)ink, (uint8_t)paper, false};
}

enum { CELL_MARKS = 2, GLYPH_COVERED = 0 /* by the wide glyph to its left */ };

typedef struct {
    int32_t glyph;
    int32_t marks[CELL_MARKS]; /* combining characters, or 0 */
    Style style;
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

/* What the terminal can show. */
typedef struct {
    bool unicode, colour;
} Look;

/* Zero it and set `look`. */
typedef struct {
    Look look;
    int width, height;
    Cell *cells; /* owned; row after row */
    Rect clip;
    int64_t now_ms;
    int64_t stale_at_ms; /* when time alone will change the picture */
} Canvas;

/* Starts a blank picture. */
void canvas_begin(Canvas *canvas, int width, int height, int64_t now_ms);
/* Turns pixels into glyphs, and all glyphs into ASCII if the look needs it. */
void canvas_finish(Canvas *canvas);
void canvas_free(Canvas *canvas);

Rect canvas_bounds(const Canvas *canvas);
/* Narrows the clip, and returns the old one for the caller to put back. */
Rect canvas_clip(Canvas *canvas, Rect area);
/* Whether `until_ms` is still to come; if so, the picture is stale by then. */
bool canvas_before(Canvas *canvas, int64_t until_ms);
/* Rounded up, and 0 once it has come. The picture is stale when the number changes. */
int canvas_seconds_until(Canvas *canvas, int64_t until_ms);

/* For a glyph of one column. */
void canvas_put(Canvas *canvas, Point at, int32_t glyph, Style style);
void canvas_fill(Canvas *canvas, Rect area, int32_t glyph, Style style);
/* Puts all that is drawn so far in the shade, behind a question. */
void canvas_dim(Canvas *canvas);
/* Draws printable UTF-8 and returns the column after it. */
int canvas_text(Canvas *canvas, Point at, const char *text, Style style);
/* A pixel is half a cell: `at.y` counts half rows. */
void canvas_pixel(Canvas *canvas, Point at, int ink);

bool rect_contains(Rect rect, Point at);
Rect rect_overlap(Rect a, Rect b);
/* In the middle of `outer`, and no larger than it. */
Rect rect_centred(Rect outer, int width, int height);
