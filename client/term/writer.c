#include "client/term/writer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#include "client/term/device/escape.h"
#include "client/term/device/palette.h"
#include "common/base/alloc.h"

enum { UNKNOWN = -1, BLACK = 0, SHORTEST_SEQUENCE = 3, MOVE_BYTES = 32 };

static_assert(sizeof(Cell) == (1 + CELL_MARKS) * sizeof(int32_t) + sizeof(Style) + sizeof(bool),
              "Cells are compared as bytes, so they must have no padding.");

void writer_reset(Writer *writer, int width, int height, bool has_images)
{
    free(writer->shown);
    free(writer->stale);
    *writer = (Writer){.info = writer->info,
                       .out = writer->out,
                       .width = width,
                       .height = height,
                       .has_images = has_images,
                       .stale = alloc_zeroed(width * height, sizeof(bool)),
                       .shown = alloc_zeroed(width * height, sizeof(Cell)),
                       .cursor = {UNKNOWN, UNKNOWN}};
}

void writer_free(Writer *writer)
{
    free(writer->shown);
    free(writer->stale);
    buffer_free(&writer->out);
}

bool writer_has_changes(const Writer *writer, const CellGrid *grid)
{
    return memcmp(grid->cells, writer->shown, sizeof(Cell) * grid->width * grid->height) != 0;
}

void writer_forget_cursor(Writer *writer)
{
    writer->cursor = (Point){UNKNOWN, UNKNOWN};
}

void writer_forget_top_row(Writer *writer)
{
    memset(writer->shown, 0, sizeof(Cell) * writer->width);
}

/* `step` is a control character that moves by one cell, or 0. `final` ends the sequence that moves
 * by any number. Returns the new end. */
static char *add_steps(char *end, int count, char step, char final)
{
    if (count <= 0)
        return end;
    if (step && count <= SHORTEST_SEQUENCE)
        return (char *)memset(end, step, count) + count;
    end = stpcpy(end, "\033[");
    if (count > 1)
        end = format_integer(end, count);
    *end = final;
    return end + 1;
}

void writer_move(Writer *writer, Point to)
{
    Point from = writer->cursor;
    if (point_equal(from, to))
        return;
    char steps[MOVE_BYTES];
    char *end = add_steps(steps, to.y - from.y, '\n', 'B');
    end = add_steps(end, from.y - to.y, 0, 'A');
    end = add_steps(end, from.x - to.x, '\b', 'D');
    end = add_steps(end, to.x - from.x, 0, 'C');
    if (from.x != UNKNOWN && !writer->cursor_in_doubt && end - steps < escape_move_bytes(to))
        buffer_append(&writer->out, steps, (size_t)(end - steps));
    else
        escape_move(&writer->out, to);
    writer->cursor = to;
    writer->cursor_in_doubt = false;
}

static bool is_blank(const Cell *cell)
{
    return cell->glyph == ' ' && !cell->marks[0] && cell->style.paper == INK_DARK;
}

static bool draws_blocks(const Writer *writer)
{
    Display display = writer->info.display;
    return display.colour && display_has_blocks(display) && writer->info.has_256_colours;
}

/* A blank takes whichever foreground is set. A block that is dark on a colour is written in
 * reverse video, so that a whole figure needs only one pair of colours. */
static TextAttrs attrs_for(const Writer *writer, const Cell *cell)
{
    Style style = cell->style;
    bool filled = style.paper != INK_DARK, indexed = writer->info.has_256_colours;
    TextAttrs attrs = {.bold = style.bold, .reverse = filled};
    if (writer->info.display.colour) {
        bool block = cell->pictured && draws_blocks(writer);
        attrs.reverse = block && filled && (style.ink == INK_DARK || cell->glyph == ' ');
        attrs.foreground = palette_number(attrs.reverse ? style.paper : style.ink, indexed);
        attrs.background = palette_number(attrs.reverse ? INK_DARK : style.paper, indexed);
        attrs.bold &=
            !block && attrs.foreground != BLACK; /* many terminals show bold black as grey */
    }
    if (is_blank(cell)) {
        attrs.foreground = writer->attrs.foreground;
        attrs.bold = writer->attrs.bold;
    }
    return attrs;
}

static bool colours_equal(TextAttrs a, TextAttrs b)
{
    return a.foreground == b.foreground && a.background == b.background;
}

static bool attrs_equal(TextAttrs a, TextAttrs b)
{
    return colours_equal(a, b) && a.bold == b.bold && a.reverse == b.reverse;
}

static void set_attrs(Writer *writer, TextAttrs attrs)
{
    TextAttrs old = writer->attrs;
    if (attrs_equal(old, attrs))
        return;
    Buffer *out = &writer->out;
    bool indexed = writer->info.has_256_colours;
    buffer_append_text(out, "\033[");
    /* A VT100 can only switch all attributes off together. */
    if (!writer->info.display.colour && (old.bold > attrs.bold || old.reverse > attrs.reverse)) {
        buffer_append_text(out, attrs.bold || attrs.reverse ? "0;" : ";");
        old = (TextAttrs){0};
    }
    if (attrs.bold != old.bold)
        buffer_append_text(out, attrs.bold ? "1;" : "22;");
    if (attrs.reverse != old.reverse)
        buffer_append_text(out, attrs.reverse ? "7;" : "27;");
    if (attrs.background != old.background) {
        escape_number(out, indexed ? "48;5;" : "4", attrs.background);
        buffer_append_text(out, ";");
    }
    if (attrs.foreground != old.foreground) {
        escape_number(out, indexed ? "38;5;" : "3", attrs.foreground);
        buffer_append_text(out, ";");
    }
    out->bytes[out->length - 1] = 'm'; /* in place of the last semicolon */
    writer->attrs = attrs;
}

static void append_character(Buffer *out, int32_t character)
{
    utf8proc_uint8_t *room = (utf8proc_uint8_t *)buffer_reserve(out, 4);
    buffer_commit(out, (size_t)utf8proc_encode_char(character, room));
}

/* Writing a few plain characters again is shorter than moving over them. */
static void reach(Writer *writer, const Cell *row, Point at)
{
    Point *cursor = &writer->cursor;
    int gap = at.x - cursor->x;
    bool rewrites = cursor->y == at.y && gap <= SHORTEST_SEQUENCE;
    for (int x = cursor->x; rewrites && x < at.x; x++)
        rewrites = row[x].glyph >= ' ' && row[x].glyph <= '~' && !row[x].marks[0] &&
                   !(row[x].pictured && writer->has_images) &&
                   attrs_equal(attrs_for(writer, &row[x]), writer->attrs);
    for (; rewrites && cursor->x < at.x; cursor->x++)
        append_character(&writer->out, row[cursor->x].glyph);
    writer_move(writer, at);
}

/* The C library's widths are the best guess at the terminal's. A glyph that it does not know, or
 * that would run over and shift the rest of its row, is written as a question mark. */
static void put(Writer *writer, const CellGrid *grid, int index)
{
    const Cell *cell = &grid->cells[index];
    Point at = {index % grid->width, index / grid->width};
    int span = at.x + 1 < grid->width && cell[1].glyph == GLYPH_COVERED ? 2 : 1;
    if (cell->glyph == GLYPH_COVERED ||
        (writer->info.scrolls_at_corner && index + span == grid->width * grid->height))
        return;
    reach(writer, cell - at.x, at);
    set_attrs(writer, attrs_for(writer, cell));
    int measured = wcwidth(cell->glyph);
    bool fits = measured > 0 && measured <= span;
    append_character(&writer->out, fits ? cell->glyph : '?');
    for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
        if (wcwidth(cell->marks[i]) == 0)
            append_character(&writer->out, cell->marks[i]);
    if ((fits ? measured : 1) < span)
        buffer_append_text(&writer->out, " ");
    writer->cursor.x += span;
    writer->cursor_in_doubt |= !cell->pictured && (cell->glyph > '~' || cell->marks[0]);
    if (writer->cursor.x == grid->width) /* terminals differ on where the cursor is then */
        writer_forget_cursor(writer);
}

static bool can_erase(const Writer *writer)
{
    return writer->info.erases_in_colour || !writer->info.display.colour;
}

static void clear(Writer *writer)
{
    Cell blank = {.glyph = ' ', .style = style_plain(INK_TEXT)};
    buffer_append_text(&writer->out, "\033[m\033[r");
    if (writer->info.display.colour)
        writer->attrs = (TextAttrs){.foreground = UNKNOWN, .background = UNKNOWN};
    set_attrs(writer, attrs_for(writer, &blank));
    buffer_append_text(&writer->out, writer->info.clear);
    writer_forget_cursor(writer);
    for (int i = 0; can_erase(writer) && i < writer->width * writer->height; i++)
        writer->shown[i] = blank;
    writer->cleared = true;
}

static bool look_alike(const Writer *writer, const Cell *a, const Cell *b)
{
    return a->glyph == b->glyph && memcmp(a->marks, b->marks, sizeof a->marks) == 0 &&
           attrs_equal(attrs_for(writer, a), attrs_for(writer, b));
}

/* Writes the row's text from left to right, and marks its changed pictured cells as stale. */
static void draw_row(Writer *writer, const CellGrid *grid, int y)
{
    int start = y * grid->width, blank_from = grid->width;
    const Cell *row = &grid->cells[start], *shown = &writer->shown[start];
    while (can_erase(writer) && blank_from > 0 && is_blank(&row[blank_from - 1]) &&
           !row[blank_from - 1].pictured)
        blank_from--;
    for (int x = 0; x < grid->width; x++) {
        if (memcmp(&row[x], &shown[x], sizeof(Cell)) == 0)
            continue;
        bool loses_image = writer->has_images && shown[x].pictured;
        bool differs = loses_image || !look_alike(writer, &row[x], &shown[x]);
        writer->stale[start + x] = row[x].pictured && (differs || writer->has_images);
        if (!differs || (row[x].pictured && !writer->has_images))
            continue;
        if (x >= blank_from) {
            writer_move(writer, (Point){x, y});
            set_attrs(writer, attrs_for(writer, &row[x]));
            buffer_append_text(&writer->out, "\033[K");
            return;
        }
        put(writer, grid, start + x);
    }
}

/* Returns the number of cells if there is none. */
static int next_stale(const Writer *writer, int from)
{
    int end = writer->width * writer->height;
    const bool *found = memchr(writer->stale + from, true, (size_t)(end - from));
    return found ? (int)(found - writer->stale) : end;
}

/* In some fonts a block bleeds into the cells beside it, and would leave specks there. */
static void spread_sideways(Writer *writer, const CellGrid *grid)
{
    bool *stale = writer->stale;
    int end = grid->width * grid->height;
    for (int i = next_stale(writer, 0); i < end; i = next_stale(writer, i + 1)) {
        if (i > 0 && is_blank(&grid->cells[i - 1]))
            stale[i - 1] = grid->cells[i - 1].pictured;
        if (i + 1 < end && !stale[i + 1] && is_blank(&grid->cells[i + 1])) {
            i++;
            stale[i] = grid->cells[i].pictured;
        }
    }
}

/* Writes the stale cells that have the colours of `attrs`, and with them the blanks beside them. */
static void draw_colour(Writer *writer, const CellGrid *grid, TextAttrs attrs)
{
    const Cell *cells = grid->cells;
    bool *stale = writer->stale;
    int end = grid->width * grid->height;
    for (int i = next_stale(writer, 0); i < end; i = next_stale(writer, i + 1)) {
        if (is_blank(&cells[i]) || !colours_equal(attrs_for(writer, &cells[i]), attrs))
            continue;
        int from = i;
        while (from > 0 && stale[from - 1] && is_blank(&cells[from - 1]) &&
               attrs_for(writer, &cells[from - 1]).background == attrs.background)
            from--;
        while (i + 1 < end && stale[i + 1] && is_blank(&cells[i + 1]) &&
               attrs_for(writer, &cells[i + 1]).background == attrs.background)
            i++;
        for (; from <= i; from++) {
            put(writer, grid, from);
            stale[from] = false;
        }
    }
}

/* Going row by row would name two colours for nearly every cell of a figure. Going colour by colour
 * takes half the bytes. */
static void draw_pictured(Writer *writer, const CellGrid *grid)
{
    int end = grid->width * grid->height;
    if (draws_blocks(writer))
        spread_sideways(writer, grid);
    draw_colour(writer, grid, writer->attrs);
    for (int i = next_stale(writer, 0); i < end; i = next_stale(writer, i + 1))
        if (!is_blank(&grid->cells[i]))
            draw_colour(writer, grid, attrs_for(writer, &grid->cells[i]));
    for (int i = next_stale(writer, 0); i < end; i = next_stale(writer, i + 1)) {
        put(writer, grid, i);
        writer->stale[i] = false;
    }
}

void writer_draw(Writer *writer, const CellGrid *grid)
{
    if (!writer->cleared)
        clear(writer);
    size_t row_bytes = sizeof(Cell) * grid->width;
    for (int y = 0, start = 0; y < grid->height; y++, start += grid->width) {
        if (memcmp(&grid->cells[start], &writer->shown[start], row_bytes) != 0) {
            draw_row(writer, grid, y);
            memcpy(&writer->shown[start], &grid->cells[start], row_bytes);
        }
    }
    if (!writer->has_images)
        draw_pictured(writer, grid);
}
