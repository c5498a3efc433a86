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

/* The cells to send again in this frame, which are mostly none. With `in_turns`, strips of the
 * screen take turns, since all at once would hold up a game, and the canvas becomes stale when the
 * next is due. */
Rect sixel_choose_repaint(SixelRepaint *repaint, Canvas *canvas, bool in_turns, int64_t now_ms);
/* Appends the images that have changed, and the pictured cells that are `stale` or in `repaint`.
 * `stale` has a flag for each cell of the grid, and is left all false. It moves the cursor. */
void sixel_draw(const Compositor *compositor, const CellGrid *grid, bool *stale, Rect repaint,
                Buffer *out);
