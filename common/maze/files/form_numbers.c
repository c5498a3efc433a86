/* Reads the number form: a table from a spreadsheet, a pacman4console level, or an array from a
 * program, brackets and all. A row ends with its line or, inside nested brackets, with its
 * bracket. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/alphabet.h"
#include "common/maze/files/forms.h"
#include "common/maze/maze.h"

static const char NOT_A_CELL[] = "is not a cell; a maze of numbers uses 0 to 9, and other symbols "
                                 "need a role from --legend, such as --legend start=X";

/* A separator stands between two cells. */
typedef struct {
    char mark; /* It is a comma, a semicolon, a tab, or a blank for any number of blanks. */
    bool quoted;
    SourceLine line;
    int offset;
} Separator;

typedef struct {
    Source *source;
    const Legend *legend;
    Alphabet alphabet;
    Buffer codes;
    int width, height;
    /* Where a sheet's first columns were unused, this many empty cells start each row. */
    int margin;
    int depth;      /* This many brackets are open. */
    bool bracketed; /* A bracket was seen, so this is code, where a comma may end a row. */
    char quote;     /* This quote is open, unless it is 0. */
    SourceLine first_line;
    bool sparse;  /* The legend names the blank, so an empty cell is one. */
    bool by_tabs; /* It is sparse and has no comma or semicolon, so each tab ends a cell. */

    /* An empty line or a closing bracket ends a block of rows. */
    int block_top;         /* This is the index of the block's first row. */
    SourceLine block_line; /* That row starts here. */
    bool follows_grid;     /* An earlier block had several rows. */

    /* The rest is about the row that is being read. */
    int length;
    int delimiters;      /* This many commas or semicolons have come since its last cell. */
    Separator pending;   /* This is the last of those. */
    Separator separator; /* This came between its first two cells. */
    bool packed;         /* Its cells came with nothing between them. */
} Table;

static void end_block(Table *table)
{
    table->follows_grid |= table->height - table->block_top > 1;
    table->block_top = table->height;
}

/* A single row after a gap is taken for a stray line break or for double spacing. With several
 * rows on each side of the gap, the file seems to hold two grids. */
static bool check_one_grid(const Table *table)
{
    bool second =
        table->follows_grid && (table->height > table->block_top || table->length != table->width);
    return !second ||
           alphabet_doubt(&table->alphabet, ' ', &table->block_line, 0,
                          "a second grid seems to start here; give each maze a file of its own, or "
                          "if they are one, close the gap or add --legend 'floor= '");
}

static bool end_row(Table *table, const SourceLine *line, int offset)
{
    if (table->length > 0) {
        if (table->height == table->block_top)
            table->block_line = *line;
        if (!check_one_grid(table))
            return false;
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
    table->separator = (Separator){0};
    table->packed = false;
    return true;
}

/* With two kinds of separator in a row, as in 0,0;1,0 or "0,0","1,0", one may be a decimal mark. */
static bool check_separator(Table *table, const SourceLine *line, int offset)
{
    Separator found =
        table->delimiters > 0 ? table->pending : (Separator){' ', false, *line, offset};
    if (!table->separator.mark)
        table->separator = found;
    char first = table->separator.mark;
    if (found.mark == first && found.quoted == table->separator.quoted)
        return true;
    const char *kinds = found.mark == first                 ? "separators inside quotes and outside"
                        : first != ' ' && found.mark != ' ' ? "commas and semicolons"
                        : first == ',' || found.mark == ',' ? "commas and blanks"
                                                            : "semicolons and blanks";
    return source_fail(table->source, &found.line, found.offset,
                       "this row has both %s; use one or the other", kinds);
}

/* Checks what stands between the last cell and the one that starts here. */
static bool start_cells(Table *table, const SourceLine *line, int offset)
{
    if (table->length == 0 && table->height == 0) {
        table->margin = table->delimiters;
        table->first_line = *line;
    }
    if (table->length == 0 ? table->delimiters != table->margin : table->delimiters > 1)
        return source_fail(
            table->source, line, offset,
            "an empty cell comes before this one; write 0 for floor, or add --legend 'floor= '");
    bool good = table->length == 0 || check_separator(table, line, offset);
    table->delimiters = 0;
    return good;
}

static bool add_cell(Table *table, const SourceLine *line, int offset, int length)
{
    if (table->length++ == MAZE_MAX_SIDE_TILES)
        return form_fail_on_size(table->source, line, offset);
    char code = (char)alphabet_count(&table->alphabet, line, offset, length);
    buffer_append(&table->codes, &code, 1);
    return true;
}

/* Adds the cell that ends here if it is empty, and the legend has a role for that. */
static bool fill_empty_cell(Table *table, const SourceLine *line, int offset)
{
    if (!table->sparse || table->bracketed || (table->length > 0 && table->delimiters == 0))
        return true;
    return start_cells(table, line, offset) &&
           add_cell(table, &(SourceLine){" ", 1, line->number}, 0, 1);
}

/* A mark that the legend names is a cell. */
static bool is_punctuation(const Table *table, char character)
{
    return source_is_blank(character) ||
           (strchr(",;\"'[]{}()", character) && !legend_cell(table->legend, &character, 1));
}

/* Returns where the number in a field ends, without what makes it a float: "1.", "1.0" or
 * "1.000e+00". Gives `end` if the field is not a whole number. */
static int trim_zero_fraction(const char *text, int start, int end)
{
    const SourceLine *field = &(SourceLine){.text = text, .length = end};
    int digits = start + (text[start] == '-'),
        number_end = source_skip(field, digits, SOURCE_DIGITS);
    int at = source_skip(field, number_end + source_is_at(field, number_end, "."), "0");
    bool is_whole = at == end || (end - at == 4 && strncasecmp(text + at, "e+00", 4) == 0);
    return is_whole && number_end > digits ? number_end : end;
}

/* A field that is no single cell must be a whole row with nothing between its cells. The digits
 * above 1 cannot be in one unless the legend names them, since "12" may as well be twelve. */
static bool check_field(const Table *table, const SourceLine *line, int start, int end, int *count)
{
    bool can_pack = true;
    *count = 0;
    for (int offset = start, length; offset < end; offset += length, ++*count) {
        char character = line->text[offset];
        length = source_character(line, offset, NULL);
        if (legend_cell(table->legend, line->text + offset, length))
            continue;
        bool in_word = offset > start && line->text[start] > '9' &&
                       !legend_cell(table->legend, line->text + start, 1) && character > '9';
        if (!source_is_digit(character) && !strchr("P" ALPHABET_END_LETTERS, character))
            return source_fail_on_character(table->source, line, in_word ? start : offset,
                                            NOT_A_CELL);
        can_pack &= !source_is_digit(character) || character <= '1';
    }
    if (!table->packed && (*count == 1 || (can_pack && table->length == 0)))
        return true;
    char found[24];
    snprintf(found, sizeof found, "%.*s", end - start, line->text + start);
    char shown[sizeof found];
    text_sanitize(found, shown, sizeof shown);
    return source_fail(table->source, line, start,
                       "a cell is one digit, and only rows of 0 and 1 can do without separators; "
                       "found '%s'%s. Other numbers need a role from --legend",
                       shown, table->packed ? " after a longer number" : "");
}

/* Reads up to the next punctuation, and steps past it. */
static bool read_field(Table *table, const SourceLine *line, int *offset)
{
    int start = *offset;
    while (*offset < line->length && !is_punctuation(table, line->text[*offset]))
        ++*offset;
    int end = trim_zero_fraction(line->text, start, *offset), count = 1;
    bool is_named = !table->packed && legend_cell(table->legend, line->text + start, end - start);
    if (!(is_named || check_field(table, line, start, end, &count)) ||
        !start_cells(table, line, start))
        return false;
    table->packed = count > 1;
    for (int length; start < end; start += length) {
        length = is_named ? end - start : source_character(line, start, NULL);
        if (!add_cell(table, line, start, length))
            return false;
    }
    return true;
}

static bool read_delimiter(Table *table, const SourceLine *line, int offset)
{
    char mark = line->text[offset], so_far = table->separator.mark;
    if (table->depth > 0 && table->length == 0)
        return true; /* It stands between two rows. */
    if (table->depth > 0 && mark == ';' && so_far && so_far != ';')
        return end_row(table, line, offset); /* MATLAB writes [0 1; 1 0]. */
    if (!fill_empty_cell(table, line, offset))
        return false;
    table->pending = (Separator){mark, table->quote, *line, offset};
    table->delimiters++;
    return true;
}

/* Quotes round a cell or a row mean nothing, but a blank alone in them is a cell, as in ' '. */
static bool read_quote(Table *table, const SourceLine *line, int offset)
{
    char quote = line->text[offset];
    if (table->quote) {
        if (quote == table->quote)
            table->quote = '\0';
        return true;
    }
    table->quote = quote;
    if (line->length - offset < 3 || line->text[offset + 1] != ' ' ||
        line->text[offset + 2] != quote)
        return true;
    return start_cells(table, line, offset) && add_cell(table, line, offset + 1, 1);
}

static bool read_punctuation(Table *table, const SourceLine *line, int offset)
{
    switch (line->text[offset]) {
    case '"':
    case '\'':
        return read_quote(table, line, offset);
    case ',':
    case ';':
        return read_delimiter(table, line, offset);
    case '\t':
        return !table->by_tabs || read_delimiter(table, line, offset);
    case '[':
    case '{':
    case '(':
        table->depth++;
        table->bracketed = true;
        return end_row(table, line, offset);
    case ']':
    case '}':
    case ')':
        table->depth = max_int(0, table->depth - 1);
        if (table->length == 0)
            end_block(table);
        return end_row(table, line, offset);
    default:
        return true;
    }
}

/* Returns where the array starts in a first line that declares it, such as "int maze[2][2] = {{0,
 * 1}," or "array([[0, 1],". */
static int skip_declaration(const Table *table, const SourceLine *line)
{
    int from = line->length;
    while (from > 0 && line->text[from - 1] != '=')
        from--;
    for (int offset = from; offset < line->length && !source_is_digit(line->text[offset]); offset++)
        if (strchr("[{(", line->text[offset]) && is_punctuation(table, line->text[offset]))
            return offset;
    return 0;
}

/* A pacman4console level ends in a line with only its number. Under packed rows, such a line must
 * be too short to be one of them. */
static bool is_level_number(const Table *table, const SourceLine *line, bool packed_rows)
{
    int start = source_line_start(line), end = source_skip(line, start, SOURCE_DIGITS);
    if (end == start || table->width < 2 || table->length > 0 ||
        (packed_rows && (end - start >= min_int(table->width, 3) || line->text[start] == '0')))
        return false;
    SourceLine rest = {table->source->next,
                       .length = (int)(table->source->end - table->source->next)};
    return source_skip(line, end, table->sparse ? " " : " \t,;") == line->length &&
           source_skip(&rest, 0, " \t,;\r\n") == rest.length;
}

static bool read_line(Table *table, const SourceLine *line, bool *packed_rows)
{
    table->quote = '\0';
    for (int offset = table->codes.length ? 0 : skip_declaration(table, line);
         offset < line->length;) {
        bool read = is_punctuation(table, line->text[offset])
                        ? read_punctuation(table, line, offset++)
                        : read_field(table, line, &offset);
        if (!read)
            return false;
        *packed_rows |= table->packed;
    }
    return (table->delimiters == 0 || fill_empty_cell(table, line, line->length)) &&
           ((table->depth >= 2 && !table->packed) || end_row(table, line, line->length));
}

static bool read_rows(Table *table)
{
    bool packed_rows = false;
    SourceLine line = {0};
    for (SourceLine next; source_next_line(table->source, &next);) {
        int height = table->height;
        if (source_line_end(&next) > 0 ||
            (table->by_tabs && memchr(next.text, '\t', next.length))) {
            line = next;
            if (is_level_number(table, &line, packed_rows))
                return true;
            if (!read_line(table, &line, &packed_rows))
                return false;
        }
        if (table->height == height && table->depth == 0)
            end_block(table);
    }
    return end_row(table, &line, line.length);
}

/* Returns whether the first row (or column) counts up from 0 or 1, and all else is 0 or 1. Such
 * labels would otherwise pass for a line of dots, doors and ghosts. */
static bool is_labelled(const Grid *table, bool by_row)
{
    int label_count = by_row ? table->width : table->height;
    int first = table->tiles[0] == '1';
    if (label_count + first < 4 || label_count + first > 10 || label_count == grid_area(table))
        return false;
    for (int i = 0; i < grid_area(table); i++) {
        Point at = grid_point(table, i);
        char cell = table->tiles[i];
        bool label = (by_row ? at.y : at.x) == 0;
        if (label ? cell != '0' + first + at.x + at.y : cell != '0' && cell != '1')
            return false;
    }
    return true;
}

static bool check_labels(const Table *table, const Grid *codes)
{
    bool by_row = is_labelled(codes, true);
    return !(by_row || is_labelled(codes, false)) ||
           source_fail(table->source, &table->first_line, 0,
                       "%s numbers; save the grid without them, or give each a role with --legend",
                       by_row ? "this row looks like column" : "the first column looks like row");
}

/* 0 is floor and 1 is wall. A legend that gives one of them the other's part swaps the two. */
static void define_binary(Alphabet *alphabet, const Legend *legend)
{
    bool swapped = legend_cell(legend, "0", 1) == TILE_WALL ||
                   (legend_cell(legend, "1", 1) && !legend_has_cell(legend, TILE_WALL));
    alphabet_define(alphabet, "01 PE", swapped ? "%  PE" : " % PE");
}

/* Every program has its own use for the digits above 1. Only a player start at 9 shows that they
 * are pacman4console's, which are the ones we know. */
static bool define_cells(Table *table)
{
    Alphabet *alphabet = &table->alphabet;
    define_binary(alphabet, table->legend);
    alphabet_define(alphabet, "9", "P");
    const Symbol *nine = &alphabet->symbols['9'];
    if (nine->count > 0 && nine->cell == CELL_PLAYER)
        alphabet_define(alphabet, "2345678", ".o-1234");
    alphabet_find_ends(alphabet, "SFSGsesfsg");

    const Symbol *unknown = alphabet_first_unknown(alphabet, NULL);
    if (!unknown || !source_is_digit(unknown->line.text[unknown->offset]))
        return alphabet_check(alphabet, NOT_A_CELL);
    return alphabet_check(alphabet, "has no known meaning in a grid with no 9 for the player; give "
                                    "it a role with --legend, such as --legend wall=2 or --legend "
                                    "start=2,goal=3");
}

static bool is_mostly_wall(const Table *table, const Grid *codes, Point from, Point to)
{
    int balance = 0;
    for (int y = from.y; y <= to.y; y++) {
        for (int x = from.x; x <= to.x; x++) {
            uint8_t code = (uint8_t)codes->tiles[y * codes->width + x];
            balance += table->alphabet.symbols[code].cell == TILE_WALL ? 1 : -1;
        }
    }
    return balance > 0;
}

/* Empty rows and columns around an outer wall are the rest of the sheet, and no corridor. */
static void trim_sheet(const Table *table, Grid *codes)
{
    Point low = {codes->width, codes->height}, high = {-1, -1};
    for (int i = 0; i < grid_area(codes); i++) {
        if (codes->tiles[i] == ' ')
            continue;
        Point at = grid_point(codes, i);
        low = (Point){min_int(low.x, at.x), min_int(low.y, at.y)};
        high = (Point){max_int(high.x, at.x), max_int(high.y, at.y)};
    }
    Point top_right = {high.x, low.y}, bottom_left = {low.x, high.y};
    int width = high.x - low.x + 1, height = high.y - low.y + 1;
    if (min_int(width, height) < 3 || !is_mostly_wall(table, codes, low, top_right) ||
        !is_mostly_wall(table, codes, low, bottom_left) ||
        !is_mostly_wall(table, codes, top_right, high) ||
        !is_mostly_wall(table, codes, bottom_left, high))
        return;
    for (int y = 0; y < height; y++)
        memmove(codes->tiles + y * width, codes->tiles + (low.y + y) * codes->width + low.x, width);
    *codes = (Grid){width, height, codes->tiles};
}

static bool read_table(Table *table, Maze *maze)
{
    if (!read_rows(table))
        return false;
    Grid drawing = {table->width, table->height, table->codes.bytes};
    if (!drawing.tiles)
        return source_fail(table->source, NULL, 0, "the file has no rows of cells");
    bool plain = table->legend->count == 0;
    if ((plain && !check_labels(table, &drawing)) || !define_cells(table))
        return false;

    const Symbol *symbols = table->alphabet.symbols;
    if (table->sparse && !table->bracketed && symbols[' '].cell == TILE_FLOOR)
        trim_sheet(table, &drawing);
    bool binary = symbols['0'].count + symbols['1'].count == grid_area(&drawing);
    alphabet_translate(&table->alphabet, &drawing);
    table->codes = (Buffer){0};
    *maze = maze_from_drawing(drawing, DIGITS_ARE_GHOSTS);
    maze->may_be_inverted = plain && binary;
    return true;
}

bool form_read_numbers(Source *source, const Legend *legend, Maze *maze)
{
    Table table = {.source = source, .legend = legend, .sparse = legend_cell(legend, " ", 1)};
    size_t length = source->end - source->next;
    table.by_tabs =
        table.sparse && !memchr(source->next, ',', length) && !memchr(source->next, ';', length);
    alphabet_start(&table.alphabet, source, legend);
    bool read = read_table(&table, maze);
    buffer_free(&table.codes);
    return read;
}
