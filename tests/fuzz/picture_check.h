/* What must hold for any picture, whatever a server or a file said. */
#pragma once

#include <stdlib.h>

#include "client/term/cells/render.h"
#include "common/base/array.h"
#include "common/base/text.h"

/* No two have the same width. */
static const struct {
    int columns, rows;
    Display display;
} picture_kinds[] = {
    {80, 24, {GLYPHS_UNICODE, true}},  {60, 18, {GLYPHS_ASCII, false}},
    {110, 36, {GLYPHS_UNICODE, true}}, {101, 31, {GLYPHS_UNICODE, false}},
    {1, 1, {GLYPHS_UNICODE, true}},    {128, 48, {GLYPHS_CONSOLE, true}},
};

static inline void picture_begin(Canvas *canvas, int kind, int64_t now_ms)
{
    canvas->max_scale = display_max_scale(picture_kinds[kind].display);
    canvas_begin(canvas, picture_kinds[kind].columns, picture_kinds[kind].rows, now_ms);
}

/* Every glyph is printable on the display, and takes exactly the cells that it has. */
static inline void picture_check_cells(const CellGrid *grid)
{
    for (int i = 0; i < grid->width * grid->height; i++) {
        const Cell *cell = &grid->cells[i];
        if (cell->style.ink >= INK_COUNT || cell->style.paper >= INK_COUNT)
            abort();
        if (cell->glyph >= ' ' && cell->glyph <= '~' && !cell->marks[0])
            continue;
        if (grid->display.glyphs == GLYPHS_ASCII || !text_is_printable(cell->glyph))
            abort();
        for (int mark = 0; mark < CELL_MARKS; mark++)
            if (cell->marks[mark] && !text_is_printable(cell->marks[mark]))
                abort();
        if (text_character_columns(cell->glyph) == 2 &&
            (++i % grid->width == 0 || grid->cells[i].glyph != GLYPH_COVERED))
            abort();
    }
}

static inline void picture_check(const Canvas *canvas)
{
    int kind = 0;
    while (picture_kinds[kind].columns != canvas->width)
        kind++;
    CellGrid grid = {.display = picture_kinds[kind].display};
    render_cells(canvas, &grid);
    picture_check_cells(&grid);
    cells_free(&grid);
}
