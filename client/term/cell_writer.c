#include "client/term/cell_writer.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "client/term/palette.h"
#include "common/base/alloc.h"

void cell_writer_reset(CellWriter *writer)
{
    free(writer->shown);
    writer->shown = alloc_zeroed(COLS * LINES, sizeof(Cell));
    wclear(stdscr);
}

void cell_writer_free(CellWriter *writer)
{
    free(writer->shown);
    writer->shown = NULL;
}

static bool cells_equal(const Cell *a, const Cell *b)
{
    return a->glyph == b->glyph && memcmp(a->marks, b->marks, sizeof a->marks) == 0 &&
           a->style.ink == b->style.ink && a->style.paper == b->style.paper &&
           a->style.bold == b->style.bold;
}

bool cell_writer_has_news(const CellWriter *writer, const CellGrid *grid)
{
    for (int i = 0; i < grid->width * grid->height; i++)
        if (!cells_equal(&grid->cells[i], &writer->shown[i]))
            return true;
    return false;
}

/* Writes the cell `span` columns wide. ncurses counts columns by the C library, which may not know
 * the glyph or may measure it otherwise, and a glyph that ran over would shift the rest of its row.
 */
static void put_cell(Display display, Point at, const Cell *cell, int span)
{
    attr_t attributes = A_NORMAL;
    int pair = 0;
    if (display.colour)
        pair = palette_pair(cell->style);
    else if (cell->style.paper != INK_DARK)
        attributes |= A_REVERSE;
    if (cell->style.bold && !(display.colour && palette_bold_would_fade(cell->style)))
        attributes |= A_BOLD;

    int measured = wcwidth(cell->glyph);
    wchar_t text[CELL_MARKS + 2] = {measured > 0 && measured <= span ? cell->glyph : L'?'};
    int length = 1;
    for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
        if (wcwidth(cell->marks[i]) == 0)
            text[length++] = cell->marks[i];
    cchar_t character;
    setcchar(&character, text, attributes, 0, &pair);
    mvwadd_wch(stdscr, at.y, at.x, &character);
    if (wcwidth(text[0]) < span) {
        setcchar(&character, L" ", attributes, 0, &pair);
        mvwadd_wch(stdscr, at.y, at.x + 1, &character);
    }
}

void cell_writer_write(CellWriter *writer, const CellGrid *grid)
{
    for (int i = 0; i < grid->width * grid->height; i++) {
        const Cell *cell = &grid->cells[i];
        if (cells_equal(cell, &writer->shown[i]))
            continue;
        writer->shown[i] = *cell;
        Point at = {i % grid->width, i / grid->width};
        bool wide = at.x + 1 < grid->width && cell[1].glyph == GLYPH_COVERED;
        if (cell->glyph != GLYPH_COVERED)
            put_cell(grid->display, at, cell, wide ? 2 : 1);
    }
    wrefresh(stdscr);
}
