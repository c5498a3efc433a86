#include "client/term/pixels/repaint.h"

#include "common/base/numbers.h"

enum { STRIPS = 8, STRIP_GAP_MS = 250 };

Rect repaint_next(Repaint *repaint, Canvas *canvas, bool in_turns, int64_t now_ms)
{
    Rect cells = canvas_bounds(canvas);
    if (repaint->whole) {
        repaint->whole = false;
    } else if (in_turns && now_ms >= repaint->strip_at_ms) {
        cells.y = canvas->height * repaint->strip / STRIPS;
        cells.height = canvas->height * (repaint->strip + 1) / STRIPS - cells.y;
        repaint->strip = (repaint->strip + 1) % STRIPS;
        repaint->strip_at_ms = now_ms + STRIP_GAP_MS;
    } else {
        cells.height = 0;
    }
    if (in_turns)
        canvas->stale_at_ms = min_int64(canvas->stale_at_ms, repaint->strip_at_ms);
    return cells;
}
