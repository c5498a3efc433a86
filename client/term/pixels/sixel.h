/* Sixel graphics. The terminal keeps no sprites, so every cell that has changed is painted anew. */
#pragma once

#include "client/term/pixels/compositor.h"
#include "common/base/buffer.h"

/* xterm keeps only its last 16 images, so the rest is gone once another window has covered it, and
 * it tells nobody. So some cells are sent again although they have not changed. Zero it first. */
typedef struct {
    bool whole; /* set it when the window gains the focus, as one that is raised mostly does */
    int strip;
    int64_t strip_at_ms;
} SixelRepaint;

/* For both of these, `stale` has a flag for each cell of the grid. */

/* Flags the cells to send again in this frame, and returns whether there are any. With `in_turns`,
 * strips of the screen take turns, since all at once would hold up a game, and the canvas becomes
 * stale when the next is due. */
bool sixel_repaint(SixelRepaint *repaint, Canvas *canvas, const CellGrid *grid, bool *stale,
                   bool in_turns, int64_t now_ms);
/* Appends the images that have changed and the stale cells, and clears the flags. It moves the
 * cursor. */
void sixel_draw(const Compositor *compositor, const CellGrid *grid, bool *stale, Buffer *out);
