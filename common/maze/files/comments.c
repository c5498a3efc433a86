/* '#' and '%' are walls as well as the comment marks of Python and MATLAB. Taking a row for a
 * comment would change the maze in silence, so a mark starts one only where it cannot be a cell. */
#include "common/maze/files/forms.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/array.h"
#include "common/base/numbers.h"

typedef struct {
    const Legend *legend;
    const char *last_block_end; /* It points to the text's last star and slash, or is NULL. */
    bool has_hash_walls, has_percent_walls;
    bool in_block;
} Stripper;

static bool has_at(const SourceLine *line, int offset, const char *mark)
{
    int length = (int)strlen(mark);
    return line->length - offset >= length && memcmp(line->text + offset, mark, length) == 0;
}

static bool is_named(const Legend *legend, char character)
{
    return legend_cell(legend, &character, 1);
}

/* A word starts with two different letters that are not both capitals, and are not cells. */
static bool starts_word(const Legend *legend, const SourceLine *line, int offset)
{
    int32_t letters[2];
    bool prose = false;
    for (int i = 0; i < 2; i++) {
        if (offset >= line->length)
            return false;
        int length = source_character(line, offset, &letters[i]);
        utf8proc_category_t category = utf8proc_category(letters[i]);
        if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_MC ||
            legend_cell(legend, line->text + offset, length))
            return false;
        prose |= category != UTF8PROC_CATEGORY_LU && letters[i] != 'o';
        offset += length;
    }
    return prose && letters[0] != letters[1];
}

static bool has_word(const Legend *legend, const SourceLine *line, int offset)
{
    for (; offset < line->length; offset++)
        if (starts_word(legend, line, offset))
            return true;
    return false;
}

/* Returns the first character from `offset` on, in the direction `step`, that is not a blank or a
 * separator. Gives a blank if there is none. */
static char neighbour(const SourceLine *line, int offset, int step)
{
    for (; offset >= 0 && offset < line->length; offset += step)
        if (!strchr(" \t,;", line->text[offset]))
            return line->text[offset];
    return ' ';
}

static bool is_bracket(const Legend *legend, char character, const char *brackets)
{
    return strchr(brackets, character) && !is_named(legend, character);
}

/* Judges the first mark of its kind in a line. `after` is the offset past it. */
static bool starts_comment(const Stripper *stripper, const SourceLine *line, int offset, int after)
{
    const Legend *legend = stripper->legend;
    char mark = line->text[offset], left = neighbour(line, offset - 1, -1);
    if (!is_named(legend, mark) &&
        (is_bracket(legend, left, "[{(") || is_bracket(legend, neighbour(line, after, 1), "[{(")))
        return true;
    if (line->text[source_line_end(line) - 1] == mark) /* That is the wall at a row's other end. */
        return false;
    if (mark == '/')
        return !has_at(line, max_int(0, offset - 1), "://") && has_word(legend, line, after);
    if (offset > 0 && !source_is_blank(line->text[offset - 1]))
        return false;
    if (source_is_digit(left))
        return has_word(legend, line, after);

    /* What is left could be a row whose only wall is the mark, with a label beside it. */
    if (left != ' ' && (mark == '#' ? stripper->has_hash_walls : stripper->has_percent_walls))
        return false;
    if (!has_at(line, after, " ") || after + 1 == line->length)
        return false;
    return strchr(" .-oPGSE", line->text[after + 1]) ? starts_word(legend, line, after + 1)
                                                     : has_word(legend, line, after);
}

/* Returns the offset at which a comment runs to the end of the line, or the line's length. Any mark
 * after a closing bracket starts one. */
static int find_line_comment(const Stripper *stripper, const SourceLine *line)
{
    static const char *const marks[] = {"#", "%", "//"};
    int found = line->length;
    for (int i = 0; i < COUNT_OF(marks); i++) {
        const char *first = memchr(line->text, marks[i][0], found);
        for (int at = first ? (int)(first - line->text) : found; at < found; at++)
            if (line->text[at] == *first && has_at(line, at, marks[i]) &&
                (is_bracket(stripper->legend, neighbour(line, at - 1, -1), "]})") ||
                 (line->text + at == first &&
                  starts_comment(stripper, line, at, at + (int)strlen(marks[i])))))
                found = at;
    }
    return found;
}

/* Writes blanks over C's block comments in `copy`, and says whether there were any. */
static bool blank_blocks(Stripper *stripper, const SourceLine *line, char *copy)
{
    if (!stripper->last_block_end)
        return false;
    bool found = stripper->in_block;
    for (int at = 0; at < line->length && line->text + at <= stripper->last_block_end;) {
        bool edge = has_at(line, at, stripper->in_block ? "*/" : "/*");
        int length = edge ? 2 : 1;
        if (edge || stripper->in_block)
            memset(copy + at, ' ', length);
        stripper->in_block ^= edge;
        found |= edge;
        at += length;
    }
    return found;
}

static void copy_line(Stripper *stripper, const SourceLine *line, Buffer *text)
{
    char *copy = buffer_reserve(text, line->length + 2);
    memcpy(copy, line->text, line->length);
    bool commented = blank_blocks(stripper, line, copy);
    SourceLine kept = {.text = copy, .length = line->length};
    kept.length = find_line_comment(stripper, &kept);
    if (commented || kept.length < line->length) {
        kept.length = source_line_end(&kept);
        if (kept.length == 0)
            copy[kept.length++] = SOURCE_DROPPED_LINE;
    }
    copy[kept.length] = '\n';
    buffer_commit(text, kept.length + 1);
}

/* The last place in the source at which these two characters stand, or NULL. */
static const char *find_last(const Source *source, const char pair[2])
{
    for (const char *at = source->end; at - source->next >= 2; at--)
        if (at[-2] == pair[0] && at[-1] == pair[1])
            return at - 2;
    return NULL;
}

void comments_remove(Source *source, const Legend *legend, Buffer *text)
{
    size_t length = source->end - source->next;
    if (!memchr(source->next, '#', length) && !memchr(source->next, '%', length) &&
        !memchr(source->next, '/', length))
        return;
    bool has_blocks = !is_named(legend, '/') && !is_named(legend, '*');
    Stripper stripper = {.legend = legend,
                         .last_block_end = has_blocks ? find_last(source, "*/") : NULL,
                         .has_hash_walls = find_last(source, "##"),
                         .has_percent_walls = find_last(source, "%%")};
    Source original = *source;
    for (SourceLine line; source_next_line(&original, &line);)
        copy_line(&stripper, &line, text);
    source->next = text->bytes;
    source->end = text->bytes + text->length;
}
