/* Tells a maze file's form from its content, and hands it to that form's reader. */
#include <string.h>

#include "common/base/problem.h"
#include "common/maze/forms.h"

bool form_fail_on_size(const Source *source, const SourceLine *line, int offset)
{
    return source_fail(source, line, offset, "the maze is over the limit of %dx%d tiles",
                       MAZE_MAX_SIDE_TILES, MAZE_MAX_SIDE_TILES);
}

static bool is_foreign_letter(char character)
{
    bool letter = (character >= 'a' && character <= 'z') ||
                  (character >= 'A' && character <= 'Z') || (unsigned char)character >= 0x80;
    return letter && !strchr("oPG", character);
}

/* A title has words, and nothing that makes it a row with a mistake in it: a wall (but for the
 * '#' of a comment), a dot or a number at its start, or a list of numbers. */
static bool is_title(const SourceLine *line)
{
    const char *text = line->text + source_line_start(line);
    const char *end = line->text + source_line_end(line);
    if (source_is_digit(*text) || strchr(".[{(", *text) || end[-1] == '#')
        return false;
    bool bracketed = false;
    char first_letter = 0;
    int other_letters = 0, numbers = 0;
    for (const char *at = text; at < end; at++) {
        if (*at == '%' || (*at == '#' && at > text && at[-1] != '#'))
            return false;
        if (is_foreign_letter(*at) && !first_letter)
            first_letter = *at;
        other_letters += is_foreign_letter(*at) && *at != first_letter;
        numbers += source_is_digit(*at) && strchr("[{( ", at[-1]);
        if (source_is_digit(*at) && strchr(",;\t", at[-1]))
            return false;
        bracketed |= *at == '[' || *at == '{';
        if (bracketed && *at == ',' && source_is_digit(at[-1]))
            return false;
    }
    return other_letters >= 2 && numbers <= 2; /* as in "Maze, 8 by 8" */
}

/* Stops before the first line of the maze itself, and returns false if there is none. */
static bool skip_titles(Source *source, SourceLine *first)
{
    for (Source ahead = *source; source_next_filled_line(&ahead, first); *source = ahead)
        if (form_is_movingai(first) || !is_title(first))
            return true;
    return false;
}

/* By the commoner kind of character, so that a stray one is reported in the right terms. */
static bool is_mostly_numbers(const Source *source)
{
    int counts[UINT8_MAX + 1] = {0};
    for (const char *at = source->next; at < source->end; at++)
        counts[(unsigned char)*at]++;
    int digits = 0, symbols = 0;
    for (int digit = '0'; digit <= '9'; digit++)
        digits += counts[digit];
    for (const char *symbol = "%#oPG-"; *symbol; symbol++)
        symbols += counts[(unsigned char)*symbol];
    if (counts['0'] == 0) /* beside zeros, dots may be decimal points */
        symbols += counts['.'];
    return digits > symbols;
}

bool maze_parse(const char *text, size_t length, const char *source_name, Maze *maze,
                Problem *problem)
{
    *maze = (Maze){0};
    Source source;
    if (!source_open(&source, text, length, source_name, problem))
        return false;
    Source top = source;
    SourceLine first;
    if (!skip_titles(&source, &first)) {
        source = top; /* words only: let the reader name the first character that is no cell */
        if (!source_next_filled_line(&top, &first))
            return source_fail(&source, NULL, 0, "the file is empty");
    }

    Grid drawing = {0};
    DigitMeaning digits = DIGITS_ARE_GHOSTS;
    bool read;
    if (form_is_movingai(&first)) {
        read = form_read_movingai(&source, &drawing);
    } else if (is_mostly_numbers(&source)) {
        read = form_read_numbers(&source, &drawing);
    } else {
        read = form_read_characters(&source, &drawing);
        if (read && !memchr(drawing.tiles, CELL_PLAYER, grid_area(&drawing)))
            digits = DIGITS_ARE_PLAYERS;
    }
    if (read)
        *maze = maze_from_drawing(drawing, digits);
    else
        grid_free(&drawing);
    return read;
}

bool maze_load(const char *path, Maze *maze, Problem *problem)
{
    *maze = (Maze){0};
    Buffer contents = {0};
    bool loaded = source_read_file(path, &contents, problem) &&
                  maze_parse(contents.bytes, contents.length, path, maze, problem);
    buffer_free(&contents);
    return loaded;
}
