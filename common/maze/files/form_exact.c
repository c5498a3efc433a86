/* Reads the exact form: a heading with the size, and then rows in which every character is a tile.
 * It is for the mazes that the character form would misread, such as one with a blank margin. */
#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/forms.h"

static bool read_heading(const SourceLine *line, Point *size)
{
    char text[32];
    return snprintf(text, sizeof text, "%.*s", source_line_end(line), line->text) <
               (int)sizeof text &&
           text_after(text, EXACT_HEADING) &&
           parse_pair(text + strlen(EXACT_HEADING), "x", &size->x, &size->y) &&
           min_int(size->x, size->y) >= 1 && max_int(size->x, size->y) <= MAZE_MAX_SIDE_TILES;
}

bool form_is_exact(const SourceLine *first_line)
{
    return read_heading(first_line, &(Point){0});
}

/* Blanks may have been trimmed from the end of a row, or of the file. */
static bool read_rows(Source *source, const Legend *legend, Grid *rows)
{
    SourceLine line;
    bool has_goal = false;
    for (int y = 0; source_next_line(source, &line); y++) {
        int end = source_line_end(&line);
        for (int x = 0, offset = 0, length; offset < end; x++, offset += length) {
            length = source_character(&line, offset, NULL);
            char cell = legend_cell(legend, line.text + offset, length);
            if (!cell)
                cell = line.text[offset];
            if (!grid_contains(rows, (Point){x, y}))
                return source_fail(source, &line, offset,
                                   "this is outside the %dx%d tiles that the heading gives",
                                   rows->width, rows->height);
            if (!strchr(FORM_CELLS, cell) || (cell == CELL_GOAL && has_goal))
                return source_fail_on_character(
                    source, &line, offset,
                    "is not a cell under this heading; use a space, one E, or % . o - = ^ P G");
            has_goal |= cell == CELL_GOAL;
            grid_set(rows, (Point){x, y}, (Tile)cell);
        }
    }
    return true;
}

bool form_read_exact(Source *source, const Legend *legend, Maze *maze)
{
    SourceLine heading;
    Point size = {0};
    source_next_filled_line(source, &heading);
    read_heading(&heading, &size);
    Grid rows = grid_new(size.x, size.y, TILE_FLOOR);
    bool read = read_rows(source, legend, &rows);
    if (read)
        *maze = maze_from_rows(&rows);
    grid_free(&rows);
    return read;
}
