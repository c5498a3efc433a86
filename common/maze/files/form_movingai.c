/* Reads Moving AI benchmark maps: "type octile", "height N", "width N", "map", and the rows. */
#include <stdio.h>
#include <strings.h>

#include "common/base/numbers.h"
#include "common/maze/files/alphabet.h"
#include "common/maze/files/forms.h"
#include "common/maze/maze.h"

typedef struct {
    char key[16], value[32];
} HeaderField;

static HeaderField split_field(const SourceLine *line)
{
    HeaderField field = {0};
    char text[64];
    int start = source_line_start(line);
    snprintf(text, sizeof text, "%.*s", min_int(line->length - start, sizeof text),
             line->text + start);
    sscanf(text, "%15s %31s", field.key, field.value);
    return field;
}

bool form_is_movingai(const SourceLine *first_line)
{
    HeaderField field = split_field(first_line);
    return strcasecmp(field.key, "type") == 0 && strncasecmp(field.value, "octile", 6) == 0;
}

static bool read_side(const Source *source, const SourceLine *line, const char *text, int *side)
{
    int64_t value;
    if (!parse_integer(text, 1, INT64_MAX, &value))
        return source_fail(source, line, 0, "the size must be a whole number above 0");
    if (value > MAZE_MAX_SIDE_TILES)
        return form_fail_on_size(source, line, 0);
    *side = (int)value;
    return true;
}

static bool read_header(Source *source, int *width, int *height)
{
    SourceLine line;
    source_next_filled_line(source, &line); /* This skips the type. */
    while (source_next_filled_line(source, &line)) {
        HeaderField field = split_field(&line);
        if (strcasecmp(field.key, "map") == 0 && *width && *height)
            return true;
        int *side = strcasecmp(field.key, "width") == 0    ? width
                    : strcasecmp(field.key, "height") == 0 ? height
                                                           : NULL;
        if (!side)
            return source_fail(source, &line, 0,
                               "expected the lines \"height N\" and \"width N\", then \"map\"");
        if (!read_side(source, &line, field.value, side))
            return false;
    }
    return source_fail(source, NULL, 0, "the file ends before the line \"map\"");
}

static bool read_row(Alphabet *alphabet, const SourceLine *line, char *codes, int width)
{
    int count = 0, stop = source_line_end(line), past_width = stop;
    for (int offset = source_line_start(line), length; offset < stop; offset += length, count++) {
        length =
            (uint8_t)line->text[offset] < ALPHABET_ASCII ? 1 : source_character(line, offset, NULL);
        if (count < width)
            codes[count] = (char)alphabet_count(alphabet, line, offset, length);
        else if (count == width)
            past_width = offset;
    }
    return count == width ||
           source_fail(alphabet->source, line, past_width,
                       "this row is %d tiles long, but the header says %d", count, width);
}

static bool read_rows(Source *source, Alphabet *alphabet, Grid *codes)
{
    SourceLine line;
    for (int y = 0; y < codes->height; y++) {
        if (!source_next_filled_line(source, &line))
            return source_fail(source, &(SourceLine){.number = source->lines_read + 1}, 0,
                               "the map ends after %d rows, but the header says %d", y,
                               codes->height);
        if (!read_row(alphabet, &line, codes->tiles + y * codes->width, codes->width))
            return false;
    }
    return !source_next_filled_line(source, &line) ||
           source_fail(source, &line, 0, "more rows than the %d that the header says",
                       codes->height);
}

bool form_read_movingai(Source *source, const Legend *legend, Maze *maze)
{
    int width = 0, height = 0;
    if (!read_header(source, &width, &height))
        return false;
    Alphabet alphabet;
    alphabet_start(&alphabet, source, legend);
    alphabet_define(&alphabet, ".GS@OTW", "   %%%%");
    Grid drawing = grid_new(width, height, TILE_WALL);
    if (!read_rows(source, &alphabet, &drawing) ||
        !alphabet_check(&alphabet, "is not a cell of a Moving AI map; use . G S @ O T W, or give "
                                   "it a role with --legend")) {
        grid_free(&drawing);
        return false;
    }
    alphabet_translate(&alphabet, &drawing);
    *maze = maze_from_drawing(drawing, DIGITS_ARE_GHOSTS);
    return true;
}
