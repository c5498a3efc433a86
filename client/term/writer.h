/* The one screen diff. It remembers what the terminal shows, and writes the VT sequences that turn
 * that into the next grid, in as few bytes as it can. */
#pragma once

#include "client/term/cells/cells.h"
#include "client/term/device/terminfo.h"
#include "common/base/buffer.h"

/* The attributes that characters are written with. Colours are the terminal's own numbers. */
typedef struct {
    int foreground, background;
    bool bold, reverse;
} TextAttrs;

/* Zero it, set `info`, and call writer_reset. */
typedef struct {
    Terminfo info;
    Buffer out; /* for the caller to send */
    int width, height;
    bool has_images; /* pictured cells are left blank, for images to cover */
    bool *stale;     /* owned; a flag for each cell that is pictured and has yet to be drawn */

    /* The rest is private. */
    Cell *shown; /* owned; row after row, and zeroed where it is not known */
    bool cleared;
    TextAttrs attrs;
    Point cursor;
    bool cursor_in_doubt; /* the terminal may have measured a character otherwise than we did */
} Writer;

/* The next grid has that size, and is written in full on a cleared screen. */
void writer_reset(Writer *writer, int width, int height, bool has_images);
void writer_free(Writer *writer);
bool writer_has_changes(const Writer *writer, const CellGrid *grid);
/* With images, the cells that have become pictured are left `stale`. */
void writer_draw(Writer *writer, const CellGrid *grid);
void writer_move(Writer *writer, Point to);
/* Call these after appending to `out` anything that moves the cursor or changes the top row. */
void writer_forget_cursor(Writer *writer);
void writer_forget_top_row(Writer *writer);
