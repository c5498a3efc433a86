/* Writes a maze's file. */
#include "common/maze/files/forms.h"

static void write_rows(const Grid *rows, Buffer *text)
{
    for (int y = 0; y < rows->height; y++) {
        buffer_append(text, rows->tiles + y * rows->width, rows->width);
        buffer_append_text(text, "\n");
    }
}

static bool reads_as(const Buffer *text, const Grid *rows)
{
    Maze maze;
    if (!maze_parse(text->bytes, text->length, "", &maze, &(Problem){""}))
        return false;
    Grid read = maze_to_rows(&maze);
    bool same = maze_rows_equal(&read, rows);
    grid_free(&read);
    maze_free(&maze);
    return same;
}

void maze_format_exact(const Grid *rows, Buffer *text)
{
    buffer_printf(text, EXACT_HEADING "%dx%d\n", rows->width, rows->height);
    write_rows(rows, text);
}

void maze_format(const Grid *rows, Buffer *text)
{
    write_rows(rows, text);
    if (reads_as(text, rows))
        return;
    buffer_clear(text);
    maze_format_exact(rows, text);
}

bool maze_write(const Grid *rows, FILE *stream)
{
    Buffer text = {0};
    maze_format(rows, &text);
    bool written = fputs(text.bytes, stream) >= 0;
    buffer_free(&text);
    return written;
}
