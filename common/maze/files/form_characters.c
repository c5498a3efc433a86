/* Reads the character form. A blank is floor, so the hard part is telling which blanks are the
 * maze's: editors indent rows, pad them, and trim the open end off a tunnel, and people space cells
 * out. */
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/alphabet.h"
#include "common/maze/files/forms.h"
#include "common/maze/maze.h"

static const char NOT_A_CELL[] = "is not a cell; use % or # for a wall, a space, or one of "
                                 ". o - = ^ P G E 1-8, or give it a role with --legend, such as "
                                 "--legend wall=X";

/* A pitch counts the characters from one cell to the next. */
enum { MAX_CLOSED_PITCH = 3, MAX_PITCH = 16 };

typedef struct {
    SourceLine line;
    int first;  /* Its cells start here among all the codes. */
    int filled; /* This counts its cells up to the last that is not blank. */
    int length; /* This counts the blanks after them too. */
} Row;

typedef struct {
    Source *source;
    Alphabet alphabet;
    Buffer codes;
    Row *rows;
    int count;
    int indent;  /* This many blanks start every row. */
    int longest; /* It counts characters, with the indent. */
    int pitch;   /* It counts the characters from one cell to the next. */
    bool walled;
    bool verbatim; /* The blank is not floor, so none is margin or spacing. */
} Rows;

static char code_at(const Rows *rows, const Row *row, int x)
{
    if (x >= row->filled)
        return ' ';
    return rows->codes.bytes[row->first + x * rows->pitch];
}

static bool is_wall(const Rows *rows, const Row *row, int x)
{
    return rows->alphabet.symbols[(uint8_t)code_at(rows, row, x)].cell == TILE_WALL;
}

/* Counts the symbols and measures the rows. Returns the code that is in all four corners, or 0. */
static uint8_t survey_text(Rows *rows)
{
    Source source = *rows->source;
    SourceLine first = {0};
    uint8_t top_corners = 0, corners = 0;
    for (SourceLine line; source_next_filled_line(&source, &line);) {
        int start = source_line_start(&line), end = source_line_end(&line), characters = start;
        uint8_t left = 0, right = 0;
        for (int offset = start, length; offset < end; offset += length, characters++) {
            length = source_character(&line, offset, NULL);
            right = alphabet_count(&rows->alphabet, &line, offset, length);
            left = left ? left : right;
        }
        corners = left == right ? left : 0;
        if (!first.text) {
            first = line;
            rows->indent = start;
            top_corners = corners;
        }
        int shared = 0;
        while (shared < rows->indent && line.text[shared] == first.text[shared])
            shared++;
        rows->indent = shared;
        rows->longest = max_int(rows->longest, characters);
    }
    return corners == top_corners ? corners : 0;
}

static bool could_be_wall(const Alphabet *alphabet, const Symbol *symbol, uint8_t corners)
{
    if (symbol->cell || symbol->count == 0)
        return false;
    int32_t codepoint;
    source_character(&symbol->line, symbol->offset, &codepoint);
    return alphabet_is_usual_wall(codepoint) ||
           (symbol == &alphabet->symbols[corners] && text_is_printable(codepoint));
}

/* In a maze with floor but no wall, an unknown symbol is the wall if it frames the maze or is one
 * that people draw walls with. Another, such as '_', could as well be floor. If there are several,
 * the file will be refused, and this keeps the blame off the likeliest wall. */
static void find_wall(Alphabet *alphabet, uint8_t corners)
{
    int kinds;
    alphabet_first_unknown(alphabet, &kinds);
    bool has_floor =
        alphabet_has_cell(alphabet, TILE_FLOOR) || alphabet_has_cell(alphabet, TILE_DOT);
    if (alphabet_has_cell(alphabet, TILE_WALL) || (kinds == 1 && !has_floor))
        return;
    Symbol *wall = NULL;
    for (Symbol *at = alphabet->symbols; at < alphabet->symbols + alphabet->size; at++)
        if (could_be_wall(alphabet, at, corners) && (!wall || at->count > wall->count))
            wall = at;
    if (wall && (kinds == 1 ||
                 (wall != &alphabet->symbols[TILE_GATE] && wall != &alphabet->symbols[TILE_PLATE])))
        wall->cell = TILE_WALL;
}

/* In a maze with no known wall, a '=' or '^' may well be the wall: when it frames the maze, or when
 * no other symbol could be. */
static void define_gates(Alphabet *alphabet, uint8_t corners)
{
    int kinds;
    alphabet_first_unknown(alphabet, &kinds);
    bool framed =
        (corners == TILE_GATE || corners == TILE_PLATE) && !alphabet->symbols[corners].cell;
    if (alphabet_has_cell(alphabet, TILE_WALL) || (kinds > 1 && !framed))
        alphabet_define(alphabet, "=^", "=^");
}

static bool learn_symbols(Rows *rows, const Legend *legend)
{
    Alphabet *alphabet = &rows->alphabet;
    alphabet_start(alphabet, rows->source, legend);
    uint8_t corners = survey_text(rows);
    alphabet_define(alphabet, "%# .o-PGE12345678", "%% .o-PGE12345678");
    alphabet_find_ends(alphabet, "SFSGsesfsgAB");
    define_gates(alphabet, corners);
    if (!legend_has_cell(legend, TILE_WALL))
        find_wall(alphabet, corners);
    rows->verbatim = alphabet->symbols[' '].cell != TILE_FLOOR;
    rows->walled = alphabet_has_cell(alphabet, TILE_WALL) && !rows->verbatim;
    if (!rows->walled) /* With no wall to line the rows up by, every space is a cell. */
        rows->indent = 0;
    return alphabet_check(alphabet, NOT_A_CELL);
}

static bool add_row(Rows *rows, const SourceLine *line)
{
    int end = rows->walled ? source_line_end(line) : line->length;
    if (rows->count == MAZE_MAX_SIDE_TILES)
        return form_fail_on_size(rows->source, line, 0);
    Row row = {.line = *line, .first = (int)rows->codes.length};
    char *codes = buffer_reserve(&rows->codes, MAZE_MAX_SIDE_TILES);
    for (int offset = rows->indent, length; offset < end; offset += length) {
        if (line->text[offset] == '\t')
            return source_fail_on_character(rows->source, line, offset, NOT_A_CELL);
        if (row.filled == MAZE_MAX_SIDE_TILES)
            return form_fail_on_size(rows->source, line, offset);
        length = source_character(line, offset, NULL);
        codes[row.filled++] = (char)alphabet_count(&rows->alphabet, line, offset, length);
    }
    buffer_commit(&rows->codes, row.filled);
    row.length = row.filled + line->length - max_int(end, rows->indent);
    rows->rows[rows->count++] = row;
    return true;
}

static bool has_cells(const Rows *rows, const SourceLine *line)
{
    return source_line_end(line) > 0 || (rows->verbatim && line->length >= rows->longest);
}

/* Empty lines between all the rows are double spacing. A lone one could be a row of floor. */
static bool collect(Rows *rows)
{
    SourceLine line;
    int last_line = 0, gaps = 0, first_gap_line = 0;
    for (Source ahead = *rows->source; source_next_line(&ahead, &line);)
        last_line = has_cells(rows, &line) ? line.number : last_line;
    for (int gap_line = 0; source_next_line(rows->source, &line) && line.number <= last_line;) {
        if (!has_cells(rows, &line) && (rows->count == 0 || line.length < rows->longest)) {
            gap_line = rows->count > 0 ? line.number : 0;
            continue;
        }
        if (gap_line && gaps++ == 0)
            first_gap_line = gap_line;
        gap_line = 0;
        if (!add_row(rows, &line))
            return false;
    }
    return gaps == 0 || (gaps == rows->count - 1 && gaps > 1) ||
           source_fail(rows->source, &(SourceLine){.number = first_gap_line}, 0,
                       "an empty line inside the maze, or before a second one; delete it, or for a "
                       "row of floor, put a dot in it or fill it with spaces");
}

static bool is_only_digits(const Rows *rows, const Row *row)
{
    for (int x = 0; x < row->filled; x++) {
        char code = code_at(rows, row, x);
        if (code != ' ' && !source_is_digit(rows->alphabet.symbols[(uint8_t)code].cell))
            return false;
    }
    return row->filled > 0;
}

static bool is_mostly_wall(const Rows *rows, const Row *row)
{
    int walls = 0;
    for (int x = 0; x < row->filled; x++)
        walls += is_wall(rows, row, x);
    return 2 * walls > row->filled;
}

/* Numbers outside the top or bottom wall are a count, a level or a place, and would pass for a row
 * of starts. This looks inward from the row `edge`, in the direction `step`. */
static bool check_edge(const Rows *rows, int edge, int step)
{
    int y = edge;
    while (y >= 0 && y < rows->count && is_only_digits(rows, &rows->rows[y]))
        y += step;
    if (y == edge || y < 0 || y == rows->count || !is_mostly_wall(rows, &rows->rows[y]))
        return true;
    return source_fail(rows->source, &rows->rows[edge].line, 0,
                       "this line of numbers is outside the walls, and is not the maze's size; "
                       "delete it");
}

/* A first or last line of '=' alone underlines a title, or is a wall that the legend left out. */
static bool check_rule(const Rows *rows, const Row *row)
{
    bool ruled = rows->alphabet.symbols[TILE_GATE].cell == TILE_GATE && row->filled > 1;
    for (int x = 0; x < row->filled; x++)
        ruled &= code_at(rows, row, x) == TILE_GATE;
    return !ruled || alphabet_doubt(&rows->alphabet, TILE_GATE, &row->line, 0,
                                    "this line of '=' would be a row of gates; delete it, or say "
                                    "what it is with --legend, such as --legend wall==");
}

/* Returns whether the cells stand `pitch` apart, as in "# # #": nothing is between those columns,
 * and some row has three cells in succession that are not just a corridor with a wall on each
 * side. */
static bool is_spaced(const Rows *rows, int pitch)
{
    bool evident = false;
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        for (int x = 0, run = 0; x < row->filled; x++) {
            bool blank = code_at(rows, row, x) == ' ';
            if (x % pitch != 0 && !blank)
                return false;
            if (x % pitch != 0)
                continue;
            run = blank ? 0 : run + 1;
            evident |= run >= 3 && !(is_wall(rows, row, x) && !is_wall(rows, row, x - pitch) &&
                                     is_wall(rows, row, x - 2 * pitch));
        }
    }
    return evident && rows->count > 1;
}

/* Returns whether the rows are as maze_format writes them. A file of the editor's is never in
 * doubt. */
static bool is_formatted(const Rows *rows)
{
    bool formatted = !rows->codes.bytes[strspn(rows->codes.bytes, FORM_CELLS)];
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++)
        formatted &= row->line.length == rows->rows->line.length;
    return formatted;
}

/* Cells that stand further apart than is closed up may as well be pillars in a hall. */
static bool check_spacing(const Rows *rows)
{
    int pitch = MAX_PITCH;
    while (pitch > MAX_CLOSED_PITCH && !is_spaced(rows, pitch))
        pitch--;
    if (pitch == MAX_CLOSED_PITCH || is_formatted(rows))
        return true;
    Phrase doubt = phrase_format(
        "the cells stand %d columns apart, so the spacing would be corridors; take it out, "
        "or if it is floor, say so with --legend 'floor= '",
        pitch);
    return alphabet_doubt(&rows->alphabet, ' ', &rows->rows->line, 0, doubt.text);
}

static void close_up_spacing(Rows *rows)
{
    int pitch = rows->verbatim ? 1 : MAX_CLOSED_PITCH;
    while (pitch > 1 && !is_spaced(rows, pitch))
        pitch--;
    rows->pitch = pitch;
    for (Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        row->filled = (row->filled + pitch - 1) / pitch;
        row->length = (row->length + pitch - 1) / pitch;
    }
}

/* An open row that is short may have lost its blanks. One with a wall at each end has lost a cell.
 */
static bool has_lost_a_cell(const Rows *rows, const Row *row, int width)
{
    return row->length < width && row->filled > 0 && is_wall(rows, row, 0) &&
           is_wall(rows, row, row->filled - 1);
}

/* Returns whether a row ends within `width`, or has a wall there and only more wall after it. */
static bool can_end_at(const Rows *rows, const Row *row, int width)
{
    for (int x = width - 1; x < row->filled && row->filled > width; x++)
        if (!is_wall(rows, row, x))
            return false;
    return true;
}

/* Returns whether two rows or more end in a wall at `width`, and all longer ones can be cut
 * there. */
static bool has_outer_wall_at(const Rows *rows, int width)
{
    int ending = 0;
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (!can_end_at(rows, row, width))
            return false;
        ending += row->filled == width && is_wall(rows, row, width - 1);
    }
    return ending >= 2;
}

/* Returns the length of the longest row, unless rows overshoot a straight outer wall by more
 * wall. */
static int choose_width(const Rows *rows)
{
    const Row *end = rows->rows + rows->count;
    int longest = 0, second = 0;
    for (const Row *row = rows->rows; row < end; row++) {
        second = max_int(second, min_int(row->filled, longest));
        longest = max_int(longest, row->filled);
    }
    int shortest_walled = longest;
    for (const Row *row = rows->rows; row < end; row++)
        if (has_lost_a_cell(rows, row, longest))
            shortest_walled = min_int(shortest_walled, row->filled);
    if (shortest_walled < longest && has_outer_wall_at(rows, shortest_walled))
        return shortest_walled;
    return second > 0 && has_outer_wall_at(rows, second) ? second : longest;
}

static bool fail_on_length(const Rows *rows, const Row *row, int width)
{
    int offset = rows->indent;
    for (int i = min_int(row->filled, width) * rows->pitch; i > 0 && offset < row->line.length; i--)
        offset += source_character(&row->line, offset, NULL);
    return source_fail(rows->source, &row->line, offset,
                       "this row is %d tiles long, but the maze is %d wide", row->filled, width);
}

/* Rows that disagree are measured against the length that most of them have, so that the message
 * names the odd one. */
static bool check_lengths(const Rows *rows, int width)
{
    const Row *end = rows->rows + rows->count, *short_row = rows->rows;
    while (short_row < end && !has_lost_a_cell(rows, short_row, width))
        short_row++;
    if (short_row == end)
        return true;

    int tally[MAZE_MAX_SIDE_TILES + 1] = {0}, usual = width;
    for (const Row *row = rows->rows; row < end; row++)
        tally[row->filled] += row->filled == width || has_lost_a_cell(rows, row, width);
    for (int length = width; length > 0; length--)
        usual = tally[length] > tally[usual] ? length : usual;
    for (const Row *row = rows->rows; row < end; row++)
        if (has_lost_a_cell(rows, row, usual) || !can_end_at(rows, row, usual))
            return fail_on_length(rows, row, usual);
    return fail_on_length(rows, short_row, width);
}

static bool draw(Rows *rows, Maze *maze)
{
    if (!check_spacing(rows))
        return false;
    close_up_spacing(rows);
    int width = choose_width(rows);
    if (!check_edge(rows, 0, 1) || !check_edge(rows, rows->count - 1, -1) ||
        !check_rule(rows, rows->rows) || !check_rule(rows, rows->rows + rows->count - 1) ||
        !check_lengths(rows, width))
        return false;
    Grid drawing = grid_new(width, rows->count, TILE_FLOOR);
    for (int y = 0; y < rows->count; y++)
        for (int x = 0; x < width; x++)
            drawing.tiles[y * width + x] = code_at(rows, &rows->rows[y], x);
    alphabet_translate(&rows->alphabet, &drawing);
    bool has_player = alphabet_has_cell(&rows->alphabet, CELL_PLAYER);
    *maze = maze_from_drawing(drawing, has_player ? DIGITS_ARE_GHOSTS : DIGITS_ARE_PLAYERS);
    return true;
}

bool form_read_characters(Source *source, const Legend *legend, Maze *maze)
{
    Rows rows = {
        .source = source, .rows = alloc_zeroed(MAZE_MAX_SIDE_TILES, sizeof(Row)), .pitch = 1};
    bool read = learn_symbols(&rows, legend) && collect(&rows) && draw(&rows, maze);
    buffer_free(&rows.codes);
    free(rows.rows);
    return read;
}
