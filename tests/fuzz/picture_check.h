/* What must hold for any picture, whatever a server or a file said. */
#pragma once

#include <stdlib.h>
#include <utf8proc.h>

#include "client/view/canvas.h"
#include "common/base/text.h"

static const struct {
    int columns, rows;
    Look look;
} picture_kinds[] = {
    {80, 24, {true, true}},   {60, 18, {false, false}}, {110, 36, {true, true}},
    {101, 31, {true, false}}, {1, 1, {true, true}},
};

static inline void picture_begin(Canvas *canvas, int kind, int64_t now_ms)
{
    canvas->look = picture_kinds[kind].look;
    canvas_begin(canvas, picture_kinds[kind].columns, picture_kinds[kind].rows, now_ms);
}

/* Every glyph is printable in the canvas's look, and takes exactly the cells that it has. */
static inline void picture_check(Canvas *canvas)
{
    canvas_finish(canvas);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Cell *cell = &canvas->cells[i];
        if (cell->style.ink >= INK_COUNT || cell->style.paper >= INK_COUNT)
            abort();
        if (cell->glyph >= ' ' && cell->glyph <= '~' && !cell->marks[0])
            continue;
        if (!canvas->look.unicode || !text_is_printable(cell->glyph))
            abort();
        for (int mark = 0; mark < CELL_MARKS; mark++)
            if (cell->marks[mark] && !text_is_printable(cell->marks[mark]))
                abort();
        if (utf8proc_charwidth(cell->glyph) == 2 &&
            (++i % canvas->width == 0 || canvas->cells[i].glyph != GLYPH_COVERED))
            abort();
    }
}
