/* The character form. A blank is floor, so the hard part is telling which blanks are the maze's:
 * editors indent rows, pad them, and trim the open end off a tunnel. */
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/maze/forms.h"

typedef struct {
    SourceLine line;
    int gap_line; /* the number of an empty line right above it, or 0 */
    int filled;   /* its length up to the last character that is not blank */
} Row;

typedef struct {
    Source *source;
    Row *rows;
    int count;
    int indent;
} Rows;

static bool is_wall(char character)
{
    return character == '%' || character == '#';
}

static bool is_cell(char character)
{
    return (character >= '1' && character <= '8') || is_wall(character) || character == ' ' ||
           character == '.' || character == 'o' || character == '-' || character == CELL_PLAYER ||
           character == CELL_GHOST;
}

static const char *cells_of(const Rows *rows, const Row *row)
{
    return row->line.text + rows->indent;
}

/* Finds the blanks that start every row, the rows' greatest length, and whether any has a wall. */
static int measure(Rows *rows, bool *walled)
{
    Source source = *rows->source;
    SourceLine first, line;
    source_next_filled_line(&source, &first);
    rows->indent = source_line_start(&first);
    int longest = 0;
    for (source = *rows->source; source_next_filled_line(&source, &line);) {
        int shared = 0;
        while (shared < rows->indent && line.text[shared] == first.text[shared])
            shared++;
        rows->indent = shared;
        longest = max_int(longest, source_line_end(&line));
        *walled |= memchr(line.text, '%', line.length) || memchr(line.text, '#', line.length);
    }
    return longest;
}

static bool add_row(Rows *rows, const SourceLine *line, int gap_line, int end)
{
    if (rows->count == MAZE_MAX_SIDE_TILES)
        return form_fail_on_size(rows->source, line, 0);
    for (int offset = rows->indent; offset < end; offset++)
        if (!is_cell(line->text[offset]))
            return source_fail_on_character(
                rows->source, line, offset,
                "is not a cell; use % or # for a wall, a space, or one of . o - P G 1-8");
    if (end - rows->indent > MAZE_MAX_SIDE_TILES)
        return form_fail_on_size(rows->source, line, rows->indent + MAZE_MAX_SIDE_TILES);
    rows->rows[rows->count++] = (Row){*line, gap_line, max_int(0, end - rows->indent)};
    return true;
}

static bool collect(Rows *rows)
{
    bool walled = false;
    int longest = measure(rows, &walled);
    if (!walled) /* with no wall to line the rows up by, every space is floor */
        rows->indent = 0;

    SourceLine line;
    source_next_filled_line(rows->source, &line);
    int gap_line = 0;
    bool more_below = false;
    do {
        int end = source_line_end(&line);
        if (end == 0 && !more_below) {
            Source ahead = *rows->source;
            if (!source_next_filled_line(&ahead, &(SourceLine){0}))
                break;
        }
        more_below = end == 0;
        if (end == 0 && line.length < longest) {
            gap_line = line.number;
            continue;
        }
        if (!add_row(rows, &line, gap_line, walled ? end : line.length))
            return false;
        gap_line = 0;
    } while (source_next_line(rows->source, &line));
    return true;
}

/* Empty lines between all the rows are double spacing. A lone one could be a row of floor. */
static bool check_gaps(const Rows *rows)
{
    int gaps = 0, first_gap_line = 0;
    for (int y = rows->count - 1; y > 0; y--) {
        if (rows->rows[y].gap_line) {
            gaps++;
            first_gap_line = rows->rows[y].gap_line;
        }
    }
    if (gaps == 0 || (gaps == rows->count - 1 && gaps > 1))
        return true;
    return source_fail(rows->source, &(SourceLine){.number = first_gap_line}, 0,
                       "an empty line inside the maze; delete it, or for a row of floor, "
                       "put a dot in it or fill it with spaces");
}

/* The length of the longest row, unless that one alone overshoots a straight outer wall by more
 * wall. Where it is alone but cannot be cut, it becomes the suspect for any ragged edge. */
static int choose_width(const Rows *rows, const Row **suspect, int *others_width)
{
    const Row *longest = &rows->rows[0];
    int second = 0;
    for (const Row *row = rows->rows + 1; row < rows->rows + rows->count; row++) {
        second = max_int(second, min_int(row->filled, longest->filled));
        if (row->filled > longest->filled)
            longest = row;
    }
    int walled_at_second = 0;
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++)
        walled_at_second +=
            second > 0 && row->filled == second && is_wall(cells_of(rows, row)[second - 1]);
    if (second == longest->filled || walled_at_second < 2)
        return longest->filled;

    for (int x = second - 1; x < longest->filled; x++) {
        if (!is_wall(cells_of(rows, longest)[x])) {
            *suspect = longest;
            *others_width = second;
            return longest->filled;
        }
    }
    return second;
}

static bool fail_on_length(const Rows *rows, const Row *row, int width)
{
    return source_fail(rows->source, &row->line, rows->indent + min_int(row->filled, width),
                       "this row is %d tiles long, but the maze is %d wide", row->filled, width);
}

static bool draw(const Rows *rows, Grid *drawing)
{
    const Row *suspect = NULL;
    int others_width = 0;
    int width = choose_width(rows, &suspect, &others_width);
    *drawing = grid_new(width, rows->count, TILE_FLOOR);
    for (int y = 0; y < rows->count; y++) {
        const Row *row = &rows->rows[y];
        const char *cells = cells_of(rows, row);
        /* An open row may have lost its blanks. One with a wall at each end has lost a cell. */
        if (row->line.length - rows->indent < width && is_wall(cells[0]) &&
            is_wall(cells[row->filled - 1]))
            return suspect ? fail_on_length(rows, suspect, others_width)
                           : fail_on_length(rows, row, width);
        for (int x = 0; x < min_int(row->filled, width); x++)
            grid_set(drawing, (Point){x, y}, is_wall(cells[x]) ? TILE_WALL : (Tile)cells[x]);
    }
    return true;
}

bool form_read_characters(Source *source, Grid *drawing)
{
    Rows rows = {.source = source, .rows = alloc_zeroed(MAZE_MAX_SIDE_TILES, sizeof(Row))};
    bool read = collect(&rows) && check_gaps(&rows) && draw(&rows, drawing);
    free(rows.rows);
    return read;
}
