#include "client/term/block_writer.h"

#include <string.h>
#include <utf8proc.h>

#include "client/term/device/escape.h"
#include "client/term/device/palette.h"

enum { UNKNOWN = -1, LONGEST_BACKSPACING = 5 };

typedef struct {
    int ink, paper;
} Colours;

/* What the terminal has been told. */
typedef struct {
    Buffer *out;
    Point at;
    Colours colours;
    bool reversed;
} Cursor;

static bool is_empty(const Cell *cell)
{
    return cell->glyph == ' ' && cell->style.paper == INK_DARK;
}

static bool is_reversed(const Cell *cell)
{
    return cell->style.paper != INK_DARK && (cell->style.ink == INK_DARK || cell->glyph == ' ');
}

static Colours colours_of(const Cell *cell)
{
    return is_reversed(cell) ? (Colours){cell->style.paper, INK_DARK}
                             : (Colours){cell->style.ink, cell->style.paper};
}

static bool has_colours(const Cell *cell, Colours colours)
{
    Colours own = colours_of(cell);
    return own.ink == colours.ink && own.paper == colours.paper;
}

static void move_to(Cursor *cursor, Point to)
{
    int dx = to.x - cursor->at.x, dy = to.y - cursor->at.y;
    if (cursor->at.x == UNKNOWN || dy < 0 || dy > 1 || dx < -LONGEST_BACKSPACING) {
        escape_move(cursor->out, to);
    } else {
        buffer_append(cursor->out, "\v", (size_t)dy); /* a line feed that the tty leaves as it is */
        buffer_append(cursor->out, "\b\b\b\b\b", (size_t)max_int(-dx, 0));
        if (dx > 1)
            escape_number(cursor->out, "\033[", dx);
        if (dx > 0)
            buffer_append_text(cursor->out, dx > 1 ? "C" : "\033[C");
    }
    cursor->at = to;
}

static void set_colours(Cursor *cursor, Colours colours, bool reversed)
{
    static const char begin[] = "\033[";
    Buffer *out = cursor->out;
    const char *joint = begin;
    if (colours.ink != cursor->colours.ink) {
        buffer_append_text(out, joint);
        escape_number(out, "38;5;", palette_index(colours.ink));
        joint = ";";
    }
    if (colours.paper != cursor->colours.paper) {
        buffer_append_text(out, joint);
        escape_number(out, "48;5;", palette_index(colours.paper));
        joint = ";";
    }
    if (reversed != cursor->reversed) {
        escape_number(out, joint, reversed ? 7 : 27);
        joint = ";";
    }
    if (joint != begin)
        buffer_append_text(out, "m");
    cursor->colours = colours;
    cursor->reversed = reversed;
}

static void put(Cursor *cursor, const CellGrid *grid, int index, Colours colours)
{
    const Cell *cell = &grid->cells[index];
    move_to(cursor, (Point){index % grid->width, index / grid->width});
    set_colours(cursor, colours, is_reversed(cell));
    utf8proc_uint8_t *room = (utf8proc_uint8_t *)buffer_reserve(cursor->out, 4);
    buffer_commit(cursor->out, (size_t)utf8proc_encode_char(cell->glyph, room));
    /* Terminals differ on where the cursor is after the last column. */
    cursor->at.x = cursor->at.x + 1 < grid->width ? cursor->at.x + 1 : UNKNOWN;
}

/* Returns `end` if there is none. */
static int next_stale(const bool *stale, int from, int end)
{
    const bool *found = memchr(stale + from, true, (size_t)(end - from));
    return found ? (int)(found - stale) : end;
}

/* An empty cell can have any ink, so it goes along with a neighbour. */
static void put_all_of(Cursor *cursor, const CellGrid *grid, bool *stale, int first)
{
    Colours colours = colours_of(&grid->cells[first]);
    bool on_dark = colours.paper == INK_DARK;
    int end = grid->width * grid->height;
    for (int i = first; i < end; i = next_stale(stale, i + 1, end)) {
        if (is_empty(&grid->cells[i]) || !has_colours(&grid->cells[i], colours))
            continue;
        int from = i;
        while (on_dark && from > 0 && stale[from - 1] && is_empty(&grid->cells[from - 1]))
            from--;
        while (on_dark && i + 1 < end && stale[i + 1] && is_empty(&grid->cells[i + 1]))
            i++;
        for (; from <= i; from++) {
            put(cursor, grid, from, colours);
            stale[from] = false;
        }
    }
}

/* In some fonts a block bleeds into the cells beside it, and would leave specks there. */
static void spread_sideways(const CellGrid *grid, bool *stale)
{
    int end = grid->width * grid->height;
    for (int i = next_stale(stale, 0, end); i < end; i = next_stale(stale, i + 1, end)) {
        if (i > 0 && is_empty(&grid->cells[i - 1]))
            stale[i - 1] = grid->cells[i - 1].pictured;
        if (i + 1 < end && !stale[i + 1] && is_empty(&grid->cells[i + 1])) {
            i++;
            stale[i] = grid->cells[i].pictured;
        }
    }
}

void block_writer_draw(const CellGrid *grid, bool *stale, Buffer *out)
{
    const Colours plain = {INK_TEXT, INK_DARK};
    Cursor cursor = {out, {UNKNOWN, UNKNOWN}, plain, false};
    spread_sideways(grid, stale);
    int end = grid->width * grid->height;
    for (int i = next_stale(stale, 0, end); i < end; i = next_stale(stale, i + 1, end))
        if (!is_empty(&grid->cells[i]))
            put_all_of(&cursor, grid, stale, i);
    set_colours(&cursor, plain, false);
    for (int i = next_stale(stale, 0, end); i < end; i = next_stale(stale, i + 1, end)) {
        put(&cursor, grid, i, plain);
        stale[i] = false;
    }
}
