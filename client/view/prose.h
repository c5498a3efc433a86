/* Sentences in the middle of a box. */
#pragma once

#include "client/view/pen.h"

/* As pen_wrap, with each row centred. */
static inline void prose_write_centred(Pen *pen, Style style, const char *text)
{
    for (const char *rest; *text; text = rest) {
        rest = pen_after_row(text, pen->area.width);
        pen_centre(pen, style, "%.*s", (int)(rest - text), text);
        pen_down(pen, 1);
    }
}
