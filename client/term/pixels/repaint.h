/* Says which sixels to send again although they have not changed. xterm keeps only its last 16
 * images, so the rest is gone once another window has covered it, and it tells nobody. */
#pragma once

#include "client/view/draw/canvas.h"

/* Zeroed, it is ready. */
typedef struct {
    bool whole; /* set it when the window gains the focus, as one that is raised mostly does */
    int strip;
    int64_t strip_at_ms;
} Repaint;

/* The cells for this frame, which are mostly none. With `in_turns`, strips of the screen take
 * turns, since all at once would hold up a game, and the canvas becomes stale when the next is due.
 */
Rect repaint_next(Repaint *repaint, Canvas *canvas, bool in_turns, int64_t now_ms);
