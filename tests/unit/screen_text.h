/* A canvas as the text that a terminal would show. */
#pragma once

#include <utf8proc.h>

#include "client/term/cells/render.h"

/* For a terminal with colour and all of Unicode. */
static inline Canvas screen_canvas(void)
{
    return (Canvas){.max_scale = MAX_SCALE, .coloured = true};
}

static inline void screen_append_character(Buffer *text, int32_t character)
{
    utf8proc_uint8_t bytes[4];
    buffer_append(text, (char *)bytes, utf8proc_encode_char(character, bytes));
}

/* Replaces what `text` holds, and returns its bytes. */
static inline const char *screen_text_on(Display display, const Canvas *canvas, Buffer *text)
{
    CellGrid grid = {.display = display};
    render_cells(canvas, &grid);
    buffer_clear(text);
    for (int i = 0; i < grid.width * grid.height; i++) {
        const Cell *cell = &grid.cells[i];
        if (cell->glyph != GLYPH_COVERED)
            screen_append_character(text, cell->glyph);
        for (int mark = 0; mark < CELL_MARKS && cell->marks[mark]; mark++)
            screen_append_character(text, cell->marks[mark]);
        if ((i + 1) % grid.width == 0)
            buffer_append_text(text, "\n");
    }
    cells_free(&grid);
    return text->bytes;
}

static inline const char *screen_text(const Canvas *canvas, Buffer *text)
{
    return screen_text_on((Display){.glyphs = GLYPHS_UNICODE, .colour = true}, canvas, text);
}
