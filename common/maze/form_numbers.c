/* The number form: a table from a spreadsheet, a pacman4console level, or an array from a program,
 * brackets and all. A row ends with its line or, inside nested brackets, with its bracket. */
#include <string.h>
#include <strings.h>

#include "common/base/numbers.h"
#include "common/maze/forms.h"

static const char CELL_OF_DIGIT[] = " %.o-1234P";

typedef struct {
    Source *source;
    Buffer cells;
    int width, height;
    int margin; /* the empty cells before each row, where a sheet's first columns were unused */
    int depth;  /* of brackets */
    SourceLine first_line;

    /* The row being read. */
    int length;
    int delimiters; /* commas or semicolons since its last cell */
    char delimiter; /* the first of them that it used, or a blank */
    bool packed;    /* its cells came with nothing between them */
} Table;

static bool end_row(Table *table, const SourceLine *line, int offset)
{
    if (table->length > 0) {
        if (table->height == 0)
            table->width = table->length;
        if (table->length != table->width)
            return source_fail(table->source, line, offset,
                               "this row has %d cells, but the first (line %d) has %d",
                               table->length, table->first_line.number, table->width);
        if (++table->height > MAZE_MAX_SIDE_TILES)
            return form_fail_on_size(table->source, line, 0);
    }
    table->length = table->delimiters = 0;
    table->delimiter = '\0';
    table->packed = false;
    return true;
}

static bool check_no_cell_is_missing(Table *table, const SourceLine *line, int offset)
{
    if (table->length == 0 && table->height == 0) {
        table->margin = table->delimiters;
        table->first_line = *line;
    }
    if (table->length == 0 ? table->delimiters != table->margin : table->delimiters > 1)
        return source_fail(table->source, line, offset,
                           "an empty cell comes before this one; write 0 for floor");
    if (table->length > 0 && !table->delimiter)
        table->delimiter = ' ';
    table->delimiters = 0;
    return true;
}

/* Steps over what makes a whole number a float: "1.", "1.0" or "1.000e+00". */
static int skip_zero_fraction(const SourceLine *line, int offset)
{
    int end = offset;
    if (end < line->length && line->text[end] == '.')
        end++;
    while (end < line->length && line->text[end] == '0')
        end++;
    if (line->length - end >= 4 && strncasecmp(line->text + end, "e+00", 4) == 0)
        end += 4;
    return end < line->length && source_is_digit(line->text[end]) ? offset : end;
}

static bool read_number(Table *table, const SourceLine *line, int *offset)
{
    int start = *offset, end = start;
    bool binary = true;
    for (; end < line->length && source_is_digit(line->text[end]); end++)
        binary &= line->text[end] <= '1';
    int digits = end - start;
    if (table->packed || (digits > 1 && (table->length > 0 || !binary)))
        return source_fail(table->source, line, start,
                           "a cell is one digit, and only rows of 0 and 1 can do without "
                           "separators; found '%.*s'%s",
                           min_int(digits, 20), line->text + start,
                           table->packed ? " after a longer number" : "");
    if (!check_no_cell_is_missing(table, line, start))
        return false;
    if (table->length + digits > MAZE_MAX_SIDE_TILES)
        return form_fail_on_size(table->source, line, start);

    char *cells = buffer_reserve(&table->cells, digits);
    for (int i = 0; i < digits; i++)
        cells[i] = CELL_OF_DIGIT[line->text[start + i] - '0'];
    buffer_commit(&table->cells, digits);
    table->length += digits;
    table->packed = digits > 1;
    *offset = skip_zero_fraction(line, end);
    return true;
}

static bool read_delimiter(Table *table, const SourceLine *line, int offset)
{
    char delimiter = line->text[offset];
    if (table->depth > 0 && table->length == 0)
        return true; /* between two rows */
    if (table->depth > 0 && delimiter == ';' && table->delimiter && table->delimiter != ';')
        return end_row(table, line, offset); /* as in MATLAB's [0 1; 1 0] */
    if (table->delimiter == ',' && delimiter == ';' && offset + 1 < source_line_end(line))
        return source_fail(table->source, line, offset,
                           "this row has both commas and semicolons; use one or the other");
    if (table->length > 0 && !table->delimiter)
        table->delimiter = delimiter;
    table->delimiters++;
    return true;
}

static bool read_punctuation(Table *table, const SourceLine *line, int offset)
{
    switch (line->text[offset]) {
    case ' ':
    case '\t':
    case '"':
    case '\'':
        return true;
    case ',':
    case ';':
        return read_delimiter(table, line, offset);
    case '[':
    case '{':
    case '(':
        table->depth++;
        return end_row(table, line, offset);
    case ']':
    case '}':
    case ')':
        table->depth = max_int(0, table->depth - 1);
        return end_row(table, line, offset);
    default:
        return source_fail_on_character(table->source, line, offset,
                                        "is not a cell; a maze of numbers uses 0 to 9");
    }
}

/* Where the array starts in a first line such as "int maze[2][2] = {{0, 1}," or "array([[0, 1],".
 */
static int skip_declaration(const SourceLine *line)
{
    const char *equals = memrchr(line->text, '=', line->length);
    int from = equals ? (int)(equals - line->text) + 1 : 0;
    for (int offset = from; offset < line->length && !source_is_digit(line->text[offset]); offset++)
        if (strchr("[{(", line->text[offset]))
            return offset;
    return 0;
}

/* A last line with one number. Under packed rows it must be too short to be one of them. */
static bool is_level_number(const Table *table, const SourceLine *line, bool packed_rows)
{
    int start = source_line_start(line), end = start;
    while (end < line->length && source_is_digit(line->text[end]))
        end++;
    if (end == start || table->width < 2 || table->length > 0 ||
        (packed_rows && (end - start >= min_int(table->width, 3) || line->text[start] == '0')))
        return false;
    for (; end < line->length; end++)
        if (!strchr(" \t,;", line->text[end]))
            return false;
    for (const char *at = table->source->next; at < table->source->end; at++)
        if (!strchr(" \t,;\r\n", *at))
            return false;
    return true;
}

static bool read_rows(Table *table)
{
    bool packed_rows = false;
    SourceLine line = {0};
    while (source_next_filled_line(table->source, &line)) {
        if (is_level_number(table, &line, packed_rows))
            return true;
        for (int offset = table->cells.length ? 0 : skip_declaration(&line);
             offset < line.length;) {
            bool read = source_is_digit(line.text[offset])
                            ? read_number(table, &line, &offset)
                            : read_punctuation(table, &line, offset++);
            if (!read)
                return false;
            packed_rows |= table->packed;
        }
        if ((table->depth < 2 || table->packed) && !end_row(table, &line, line.length))
            return false;
    }
    return end_row(table, &line, line.length);
}

/* Whether the first row (or column) counts up from 0 or 1, and all else is 0 or 1. Such labels
 * would otherwise pass for a line of dots, doors and ghosts. */
static bool is_labelled(const Grid *table, bool by_row)
{
    int label_count = by_row ? table->width : table->height;
    int first = table->tiles[0] == TILE_WALL;
    if (label_count + first < 4 || label_count + first > 10 || label_count == grid_area(table))
        return false;
    for (int i = 0; i < grid_area(table); i++) {
        Point at = grid_point(table, i);
        char cell = table->tiles[i];
        bool label = (by_row ? at.y : at.x) == 0;
        if (label ? cell != CELL_OF_DIGIT[first + at.x + at.y]
                  : cell != TILE_FLOOR && cell != TILE_WALL)
            return false;
    }
    return true;
}

static bool read_table(Source *source, Grid *drawing)
{
    Table table = {.source = source};
    bool read = read_rows(&table);
    *drawing = (Grid){table.width, table.height, table.cells.bytes};
    if (!read)
        return false;
    if (!drawing->tiles)
        return source_fail(source, NULL, 0, "the file has no rows of cells");
    if (is_labelled(drawing, true))
        return source_fail(source, &table.first_line, 0,
                           "this row looks like column numbers; save the grid without them");
    if (is_labelled(drawing, false))
        return source_fail(source, &table.first_line, 0,
                           "the first column looks like row numbers; save the grid without them");
    return true;
}

/* Reads a line that holds two numbers and nothing else. */
static bool read_size_line(const SourceLine *line, int sides[2])
{
    int count = 0;
    for (int offset = 0; offset < line->length; offset++) {
        char character = line->text[offset];
        if (!source_is_digit(character)) {
            if (!strchr(" \t,;x", character))
                return false;
            continue;
        }
        count += offset == 0 || !source_is_digit(line->text[offset - 1]);
        if (count > 2 || sides[count - 1] > MAZE_MAX_SIDE_TILES)
            return false;
        sides[count - 1] = sides[count - 1] * 10 + character - '0';
    }
    return count == 2;
}

bool form_read_numbers(Source *source, Grid *drawing)
{
    /* Course files often give the size first. Two numbers above rows of two are just a row. */
    Source below = *source;
    SourceLine first;
    int sides[2] = {0};
    source_next_filled_line(&below, &first);
    if (read_size_line(&first, sides) && max_int(sides[0], sides[1]) > 2) {
        if (!read_table(&below, drawing))
            return false;
        if (drawing->width > 2) {
            bool agrees = (sides[0] == drawing->width && sides[1] == drawing->height) ||
                          (sides[1] == drawing->width && sides[0] == drawing->height);
            return agrees || source_fail(source, &first, 0,
                                         "this line is neither a row nor the size of the grid "
                                         "below it, which is %dx%d",
                                         drawing->width, drawing->height);
        }
        grid_free(drawing);
    }
    return read_table(source, drawing);
}
