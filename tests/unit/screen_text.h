/* A canvas as the text that a terminal would show. */
#pragma once

#include <utf8proc.h>

#include "client/view/canvas.h"
#include "common/base/buffer.h"

/* For a terminal with colour and all of Unicode. */
static inline Canvas screen_canvas(void)
{
    return (Canvas){.look = {.unicode = true, .colour = true}};
}

/* Replaces what `text` holds, and returns its bytes. */
static inline const char *screen_text(Canvas *canvas, Buffer *text)
{
    canvas_finish(canvas);
    buffer_clear(text);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        utf8proc_uint8_t bytes[4];
        int32_t glyph = canvas->cells[i].glyph;
        if (glyph != GLYPH_COVERED)
            buffer_append(text, (char *)bytes, utf8proc_encode_char(glyph, bytes));
        if ((i + 1) % canvas->width == 0)
            buffer_append_text(text, "\n");
    }
    return text->bytes;
}
