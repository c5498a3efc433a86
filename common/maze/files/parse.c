/* Finds the rows in a maze file, tells their form, and hands them to that form's reader. */
#include <string.h>

#include "common/base/numbers.h"
#include "common/maze/files/forms.h"

static int count_any(const int *counts, const char *characters)
{
    int count = 0;
    for (; *characters; characters++)
        count += counts[(unsigned char)*characters];
    return count;
}

/* Returns whether the first row has two of the legend's symbols side by side, at the start of a
 * word. */
static bool starts_packed(const Source *source, const Legend *legend)
{
    SourceLine first;
    source_next_filled_line(&(Source){.next = source->next, .end = source->end}, &first);
    for (int at = 0; at + 1 < first.length; at++)
        if ((at == 0 || source_is_blank(first.text[at - 1])) && source_is_digit(first.text[at]) &&
            legend_cell(legend, first.text + at, 1) && !legend_cell(legend, first.text + at, 2) &&
            (first.text[at + 1] == first.text[at] ||
             (first.text[at + 1] != ' ' && legend_cell(legend, first.text + at + 1, 1))))
            return true;
    return false;
}

/* Goes by the commoner kind of character, so that a stray one is reported in the right terms. */
static bool is_table(const Source *source, const Legend *legend)
{
    int counts[UINT8_MAX + 1] = {0};
    int separators = 0, others = 0;
    bool sparse = legend_cell(legend, " ", 1);
    for (const char *at = source->next; at < source->end; at++) {
        counts[(unsigned char)*at]++;
        /* An indent does not count. */
        if (*at == '\t' && at > source->next && at + 1 < source->end)
            separators += (unsigned char)at[-1] > ' ' && ((unsigned char)at[1] > ' ' || sparse);
    }
    for (int byte = '!'; byte <= UINT8_MAX; byte++) {
        if (strchr(",;", byte) && !legend_cell(legend, &(char){(char)byte}, 1))
            separators += counts[byte];
        else if (!strchr("[]{}()'\"", byte) && (byte < 0x80 || byte >= 0xc0))
            others += counts[byte];
    }
    if (2 * separators >= others)
        return true;

    int digits = count_any(counts, "0123456789");
    int symbols = count_any(counts, "%#oPG-");
    /* Packed digits of the legend are a drawing's, whose floor may be blanks or dots. */
    bool has_own_bits = counts['0'] > 0 && (!legend_cell(legend, "0", 1) ||
                                            (counts['1'] > 0 && !legend_cell(legend, "1", 1)));
    if (!has_own_bits && starts_packed(source, legend) &&
        (counts['0'] == 0 || count_any(counts, " .") > 0))
        return false;
    /* Beside zeros, dots may be decimal points. */
    return digits > symbols + (counts['0'] > 0 ? 0 : counts['.']);
}

static bool read_rows(Source source, const Legend *legend, Maze *maze)
{
    Source ahead = source;
    SourceLine first;
    if (!source_next_filled_line(&ahead, &first))
        return source_fail(&source, NULL, 0, "the file has no rows of cells");
    if (form_is_movingai(&first))
        return form_read_movingai(&source, legend, maze);
    return is_table(&source, legend) ? form_read_numbers(&source, legend, maze)
                                     : form_read_characters(&source, legend, maze);
}

/* Many course files have their size above their rows: "3 5", each number on a line of its own, or
 * one alone for a square. */
typedef struct {
    SourceLine line;
    int sides[2];
    int count, line_count;
} SizeHeader;

/* Adds the numbers of a line that holds nothing else. Numbers that stand far apart are starts in
 * the top row of a drawing. */
static bool add_sides(SizeHeader *header, const SourceLine *line)
{
    enum { MAX_GAP = 3 };
    static const char separators[] = " \t,;x\"";
    int before = header->count;
    for (int end = source_line_start(line), at;
         (at = source_skip(line, end, separators)) < line->length;) {
        if (!source_is_digit(line->text[at]) || header->count == 2 || at - end > MAX_GAP)
            return false;
        int *side = &header->sides[header->count++];
        for (end = at; source_is_at(line, end, SOURCE_DIGITS); end++) {
            if (*side > MAZE_MAX_SIDE_TILES)
                return false;
            *side = *side * 10 + line->text[end] - '0';
        }
    }
    return header->count > before;
}

/* Steps over what may be such a header. Its count is 0 if there is none. */
static SizeHeader read_size_header(Source *source)
{
    SizeHeader header = {0};
    Source ahead = *source;
    for (SourceLine line; header.count < 2 && source_next_filled_line(&ahead, &line);) {
        SizeHeader longer = header;
        if (!add_sides(&longer, &line))
            break;
        header = longer;
        if (header.line_count++ == 0)
            header.line = line;
        *source = ahead;
    }
    if (header.count == 1)
        header.sides[1] = header.sides[0];
    return header;
}

static bool has_size(const Grid *grid, const int sides[2])
{
    return (sides[0] == grid->width && sides[1] == grid->height) ||
           (sides[1] == grid->width && sides[0] == grid->height);
}

/* Numbers at the top are a size if the rows below them have it. Above rows of one or two cells
 * they are just more rows. */
static bool read_sized_rows(Source source, const Legend *legend, Maze *maze)
{
    Source below = source;
    SizeHeader header = read_size_header(&below);
    if (max_int(header.sides[0], header.sides[1]) <= 2)
        return read_rows(source, legend, maze);

    bool is_pair = header.count == 2 && header.line_count == 1;
    if (!read_rows(below, legend, maze)) {
        Problem unheard;
        if (is_pair) /* It most likely is the size, so the fault below it is the one to report. */
            source.problem = &unheard;
        return read_rows(source, legend, maze);
    }
    int width = maze->grid.width, height = maze->grid.height;
    if (width > 2 && has_size(&maze->grid, header.sides))
        return true;
    maze_free(maze);
    if (width > 2 && is_pair)
        return source_fail(&source, &header.line, 0,
                           "this line is neither a row nor the size of the grid below it, which "
                           "is %dx%d",
                           width, height);
    return read_rows(source, legend, maze);
}

bool maze_parse_with_legend(const char *text, size_t length, const char *source_name,
                            const char *legend_text, Maze *maze, Problem *problem)
{
    *maze = (Maze){0};
    Legend legend;
    Source source;
    if (!legend_parse(legend_text, &legend, problem) ||
        !source_open(&source, text, length, source_name, problem))
        return false;
    if (!legend_cell(&legend, "`", 1))
        source_strip_fence(&source);
    Source ahead = source;
    SourceLine first;
    if (!source_next_filled_line(&ahead, &first))
        return source_fail(&source, NULL, 0, "the file is empty");
    if (form_is_exact(&first))
        return form_read_exact(&source, &legend, maze);

    Buffer uncommented = {0};
    comments_remove(&source, &legend, &uncommented);
    titles_skip(&source, &legend);
    bool read = read_sized_rows(source, &legend, maze);
    buffer_free(&uncommented);
    return read;
}

bool maze_parse(const char *text, size_t length, const char *source_name, Maze *maze,
                Problem *problem)
{
    return maze_parse_with_legend(text, length, source_name, NULL, maze, problem);
}
