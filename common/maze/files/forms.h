/* These are the steps of reading a maze file, which parse.c takes in order. They are private. */
#pragma once

#include "common/maze/files/legend.h"
#include "common/maze/files/source.h"
#include "common/maze/maze.h"

/* The rows of a written maze hold only these. */
#define FORM_CELLS "% .o-=^PGE"
/* The first line of the exact form is this and the size. */
#define EXACT_HEADING "pacmates maze "

/* Copies the rest of the source into `text`, an empty buffer, without its comments, and points the
 * source at the copy. All that is left keeps its line and column. With no comment mark in it, the
 * source stays as it is. The caller frees the buffer. */
void comments_remove(Source *source, const Legend *legend, Buffer *text);

/* Moves the source on to the first line of the maze itself. If all lines are words, it stays. */
void titles_skip(Source *source, const Legend *legend);

/* Each reads the rest of the source, which must have a line that is not blank. On failure there is
 * nothing to free. */
bool form_read_characters(Source *source, const Legend *legend, Maze *maze);
bool form_read_numbers(Source *source, const Legend *legend, Maze *maze);
bool form_read_movingai(Source *source, const Legend *legend, Maze *maze);
bool form_read_exact(Source *source, const Legend *legend, Maze *maze);

bool form_is_exact(const SourceLine *first_line);

/* Returns whether a file that starts with this line is a Moving AI map. */
bool form_is_movingai(const SourceLine *first_line);

/* Says that the maze passes MAZE_MAX_SIDE_TILES here, and returns false. */
static inline bool form_fail_on_size(const Source *source, const SourceLine *line, int offset)
{
    return source_fail(source, line, offset, "the maze is over the limit of %dx%d tiles",
                       MAZE_MAX_SIDE_TILES, MAZE_MAX_SIDE_TILES);
}
