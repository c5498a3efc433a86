/* A row that is taken for a title is lost in silence, and a title that is taken for a row is only
 * refused. So whatever might be a row, even one with a mistake in it, is not a title. */

#include <string.h>

#include "common/maze/files/alphabet.h"
#include "common/maze/files/forms.h"

/* A foreign letter is one that is no cell. Beyond ASCII, each byte counts as one. */
static bool is_foreign_letter(char character)
{
    bool letter = (character >= 'a' && character <= 'z') ||
                  (character >= 'A' && character <= 'Z') || (unsigned char)character >= 0x80;
    return letter && !strchr("oPG", character);
}

static bool has_words(const Legend *legend, const SourceLine *line)
{
    char first_letter = 0;
    int other_letters = 0;
    for (int offset = 0, length; offset < line->length; offset += length) {
        const char *at = line->text + offset;
        length = source_character(line, offset, NULL);
        if (!is_foreign_letter(*at) || legend_cell(legend, at, length))
            continue;
        for (int i = 0; i < length; i++) {
            if (!first_letter)
                first_letter = at[i];
            other_letters += at[i] != first_letter;
        }
    }
    return other_letters >= 2;
}

/* Returns whether the line has a wall (other than '#' at its start), begins with a dot, number or
 * bracket, or lists numbers. Two numbers are not yet a list, as in "Maze, 8 by 8". */
static bool has_cells(const SourceLine *line)
{
    const char *text = line->text + source_line_start(line);
    const char *end = line->text + source_line_end(line);
    if (source_is_digit(*text) || strchr(".[{(", *text) || end[-1] == '#')
        return true;
    bool bracketed = false;
    int numbers = 0;
    for (const char *at = text; at < end; at++) {
        if (*at == '%' || (*at == '#' && at > text && at[-1] != '#'))
            return true;
        numbers += source_is_digit(*at) && strchr("[{( ", at[-1]);
        if (source_is_digit(*at) && strchr(",;\t", at[-1]))
            return true;
        bracketed |= *at == '[' || *at == '{';
        if (bracketed && *at == ',' && source_is_digit(at[-1]))
            return true;
    }
    return numbers > 2;
}

/* Returns whether a line of code goes on into the first row, as these do:
 *     array([[0.      rows = ['S      maze = [0 1      List.of("01 */
static bool opens_first_row(const SourceLine *line)
{
    bool assigned = false;
    int depth = 0;     /* This many brackets have just opened. */
    char before = ' '; /* This came last before those, blanks apart. */
    for (const char *at = line->text; at < line->text + line->length; at++) {
        if (strchr("[{(", *at)) {
            depth++;
        } else if (!source_is_blank(*at)) {
            bool opens_string = assigned && depth == 1 && strchr("'\"", *at);
            bool opens_list = depth == 1 && before == '=' && at[-1] != '(';
            bool opens_numbers = source_is_digit(*at) && (opens_list || strchr("'\"", before));
            if (depth >= 2 || opens_string || opens_numbers)
                return true;
            assigned |= *at == '=';
            before = *at;
            depth = 0;
        }
    }
    return false;
}

static int32_t first_character(const SourceLine *line)
{
    int32_t codepoint;
    source_character(line, source_line_start(line), &codepoint);
    return codepoint;
}

/* Where the walls may be letters or blocks, a row is one kind of them with perhaps a start and a
 * goal, or else it begins with the same outer wall as the last row. */
static bool could_be_foreign_row(const Legend *legend, const SourceLine *line, int32_t outer_wall)
{
    if (first_character(line) == outer_wall)
        return true;
    int32_t codepoint, wall = 0;
    int walls = 0;
    for (int offset = 0, length; offset < line->length; offset += length) {
        const char *at = line->text + offset;
        length = source_character(line, offset, &codepoint);
        if (!is_foreign_letter(*at) || strchr(ALPHABET_END_LETTERS, *at) ||
            legend_cell(legend, at, length))
            continue;
        if (wall && codepoint != wall)
            return false;
        wall = codepoint;
        walls++;
    }
    return walls != 1 || alphabet_is_usual_wall(wall);
}

/* Returns whether the rows have the walls of the character form, or are those of a table. If not,
 * `outer_wall` is the character that begins the last of them. */
static bool has_usual_walls(Source source, int32_t *outer_wall)
{
    for (SourceLine line; source_next_filled_line(&source, &line);) {
        *outer_wall = first_character(&line);
        char first = line.text[source_line_start(&line)];
        if (has_cells(&line) &&
            (source_is_digit(first) || strchr("[{(", first) ||
             memchr(line.text, '%', line.length) || memchr(line.text, '#', line.length)))
            return true;
    }
    return false;
}

void titles_skip(Source *source, const Legend *legend)
{
    SourceLine line;
    Source top = *source;
    if (source_next_filled_line(&top, &line) && form_is_movingai(&line))
        return;
    int32_t outer_wall = 0;
    bool usual = has_usual_walls(*source, &outer_wall);
    for (Source at = *source, ahead = at; source_next_filled_line(&ahead, &line); at = ahead) {
        if (form_is_movingai(&line) || !has_words(legend, &line) || has_cells(&line) ||
            opens_first_row(&line) || (!usual && could_be_foreign_row(legend, &line, outer_wall))) {
            *source = at;
            return;
        }
    }
}
