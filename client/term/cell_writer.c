#include "client/term/cell_writer.h"

#include <assert.h>
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "client/term/device/palette.h"
#include "common/base/alloc.h"
#include "common/base/numbers.h"

void cell_writer_reset(CellWriter *writer)
{
    cell_writer_free(writer);
    writer->shown = alloc_zeroed(COLS * LINES, sizeof(Cell));
    writer->stale = alloc_zeroed(COLS * LINES, sizeof(bool));
    wclear(stdscr);
}

void cell_writer_free(CellWriter *writer)
{
    free(writer->shown);
    free(writer->stale);
    *writer = (CellWriter){0};
}

static_assert(sizeof(Cell) == (1 + CELL_MARKS) * sizeof(int32_t) + sizeof(Style) + sizeof(bool),
              "Cells are compared as bytes, so they must have no padding.");

bool cell_writer_has_news(const CellWriter *writer, const CellGrid *grid)
{
    return memcmp(grid->cells, writer->shown, sizeof(Cell) * grid->width * grid->height) != 0;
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

/* Returns whether ncurses got any cell. It may write over all that lie between two such. */
static bool put_row(CellWriter *writer, const CellGrid *grid, int y, bool leave_pictured)
{
    /* To ncurses this is no blank, so it never erases it along with the rest of a row. */
    static const Cell placeholder = {.glyph = u'\u00a0', .style = {INK_TEXT, INK_DARK, false}};
    int start = y * grid->width, first = grid->width, last = -1;
    const Cell *row = &grid->cells[start];
    Cell *shown = &writer->shown[start];
    for (int x = 0; x < grid->width; x++) {
        if (memcmp(&row[x], &shown[x], sizeof(Cell)) == 0)
            continue;
        bool left = leave_pictured && row[x].pictured;
        bool wide = x + 1 < grid->width && row[x + 1].glyph == GLYPH_COVERED;
        if (!left || !shown[x].pictured) {
            if (row[x].glyph != GLYPH_COVERED)
                put_cell(grid->display, (Point){x, y}, left ? &placeholder : &row[x], wide ? 2 : 1);
            first = min_int(first, x);
            last = x;
        }
        writer->stale[start + x] = left;
        shown[x] = row[x];
    }
    for (int x = first; x <= last; x++)
        writer->stale[start + x] = leave_pictured && row[x].pictured;
    return last >= 0;
}

static void send_rows(void)
{
    wmove(stdscr, 0, 0);
    wrefresh(stdscr);
}

void cell_writer_write(CellWriter *writer, const CellGrid *grid, bool leave_pictured)
{
    /* Given several rows at once, ncurses may scroll them into place, and the picture with them. */
    for (int y = 0; y < grid->height; y++)
        if (put_row(writer, grid, y, leave_pictured) && leave_pictured)
            send_rows();
    if (!leave_pictured)
        send_rows();
}
