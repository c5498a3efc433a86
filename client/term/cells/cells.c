#include "client/term/cells/cells.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

enum { GLYPH_HALVES = -1 }; /* the cell's ink is its upper half, and its paper the lower */

void cells_begin(CellGrid *grid, int width, int height)
{
    if (!grid->cells || width * height != grid->width * grid->height) {
        grid->cells = alloc_resize(grid->cells, width * height * sizeof(Cell));
        grid->items = alloc_resize(grid->items, width * height * sizeof(int));
    }
    memset(grid->items, 0, width * height * sizeof(int));
    grid->width = width;
    grid->height = height;
    grid->has_halves = false;
    grid->clip = (Rect){0, 0, width, height};
    for (int i = 0; i < width * height; i++)
        grid->cells[i] = (Cell){.glyph = ' ', .style = style_plain(INK_TEXT)};
}

void cells_free(CellGrid *grid)
{
    free(grid->cells);
    free(grid->items);
    sprite_key_cache_clear(&grid->mosaics);
    *grid = (CellGrid){.display = grid->display};
}

/* Returns the cell to paint over, or NULL outside the clip. If it holds half of a wide glyph, the
 * other half is blanked, since a terminal can't show it alone. */
static Cell *claim(CellGrid *grid, Point at)
{
    if (!rect_contains(grid->clip, at))
        return NULL;
    Cell *cell = &grid->cells[at.y * grid->width + at.x];
    grid->items[at.y * grid->width + at.x] = grid->item;
    if (cell->glyph == GLYPH_COVERED)
        cell[-1] = (Cell){.glyph = ' ', .style = cell->style};
    else if (at.x + 1 < grid->width && cell[1].glyph == GLYPH_COVERED)
        cell[1].glyph = ' ';
    return cell;
}

void cells_put(CellGrid *grid, Point at, int32_t glyph, Style style)
{
    Cell *cell = claim(grid, at);
    if (cell)
        *cell =
            (Cell){.glyph = glyph, .style = style, .pictured = cell->pictured && grid->picturing};
}

void cells_fill(CellGrid *grid, Rect area, int32_t glyph, Style style)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            cells_put(grid, (Point){x, y}, glyph, style);
}

void cells_dim(CellGrid *grid)
{
    for (int i = 0; i < grid->width * grid->height; i++) {
        Style *style = &grid->cells[i].style;
        *style = style_on(style->ink == INK_DARK ? INK_DARK : INK_SHADOW,
                          style->paper == INK_DARK ? INK_DARK : INK_SHADOW);
    }
}

/* Returns the glyph's cell, or NULL if it does not fit whole. */
static Cell *put_character(CellGrid *grid, Point at, int32_t glyph, int columns, Style style)
{
    cells_fill(grid, (Rect){at.x, at.y, columns, 1}, ' ', style);
    if (!rect_contains(grid->clip, at) ||
        !rect_contains(grid->clip, (Point){at.x + columns - 1, at.y}))
        return NULL;
    Cell *cell = &grid->cells[at.y * grid->width + at.x];
    cell->glyph = glyph;
    if (columns > 1)
        cell[1].glyph = GLYPH_COVERED;
    return cell;
}

void cells_text(CellGrid *grid, Point at, const char *text, Style style)
{
    Cell *last = NULL;
    int marks = 0;
    while (*text) {
        int32_t glyph = text_next(&text);
        if (!text_is_printable(glyph) || text_is_left_undrawn(glyph))
            continue;
        int columns = text_character_columns(glyph);
        if (columns > 0) {
            last = put_character(grid, at, glyph, columns, style);
            at.x += columns;
            marks = 0;
        } else if (last && marks < CELL_MARKS) {
            last->marks[marks++] = glyph;
        }
    }
}

void cells_half_block(CellGrid *grid, Point at, int ink)
{
    Cell *cell = at.y < 0 ? NULL : claim(grid, (Point){at.x, at.y / 2});
    if (!cell)
        return;
    grid->has_halves = true;
    if (cell->glyph != GLYPH_HALVES)
        *cell = (Cell){.glyph = GLYPH_HALVES, .style = style_plain(INK_DARK)};
    if (at.y % 2 == 0)
        cell->style.ink = (uint8_t)ink;
    else
        cell->style.paper = (uint8_t)ink;
}

void cells_give_to_picture(CellGrid *grid, Rect area)
{
    area = rect_overlap(area, grid->clip);
    for (int y = area.y; area.width > 0 && y < area.y + area.height; y++) {
        /* Only at the ends of the row can it cut a wide glyph. */
        Cell *row = claim(grid, (Point){area.x, y});
        claim(grid, (Point){area.x + area.width - 1, y});
        int *items = &grid->items[y * grid->width + area.x];
        for (int i = 0, item = grid->item; i < area.width; i++) {
            row[i] = (Cell){.glyph = ' ', .style = style_plain(INK_TEXT), .pictured = true};
            items[i] = item;
        }
    }
}

static Cell halves_as_glyph(int upper, int lower, Display display)
{
    if (upper == INK_DARK && lower == INK_DARK)
        return (Cell){.glyph = ' ', .style = style_plain(INK_TEXT)};
    if (upper == INK_DARK)
        return (Cell){.glyph = u'▄', .style = style_plain(lower)};
    if (lower == INK_DARK)
        return (Cell){.glyph = u'▀', .style = style_plain(upper)};
    if (!display.colour || !display_has_blocks(display))
        return (Cell){.glyph = u'█', .style = style_plain(upper)};
    /* Paper fills a cell even where the font's blocks leave a gap. */
    return (Cell){.glyph = upper == lower ? ' ' : u'▄', .style = style_on(lower, upper)};
}

void cells_finish(CellGrid *grid)
{
    if (!grid->has_halves && grid->display.glyphs == GLYPHS_UNICODE)
        return;
    for (int i = 0; i < grid->width * grid->height; i++) {
        Cell *cell = &grid->cells[i];
        if (cell->glyph == GLYPH_HALVES)
            *cell = halves_as_glyph(cell->style.ink, cell->style.paper, grid->display);
        if (grid->display.glyphs == GLYPHS_UNICODE)
            continue;
        memset(cell->marks, 0, sizeof cell->marks);
        cell->glyph =
            cell->glyph == GLYPH_COVERED ? '?' : display_glyph(grid->display, cell->glyph);
    }
}
