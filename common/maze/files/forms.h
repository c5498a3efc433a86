/* The readers of the file forms, for this folder only. */
#pragma once

#include "common/maze/files/legend.h"
#include "common/maze/files/source.h"
#include "common/maze/maze.h"

/* What the rows of a written maze hold. */
#define FORM_CELLS "% .o-=^PGE"

/* Each reads the rest of the source, which must have a line that is not blank. On failure there is
 * nothing to free. */
bool form_read_characters(Source *source, const Legend *legend, Maze *maze);
bool form_read_numbers(Source *source, const Legend *legend, Maze *maze);
bool form_read_movingai(Source *source, const Legend *legend, Maze *maze);
bool form_read_exact(Source *source, const Legend *legend, Maze *maze);

bool form_is_exact(const SourceLine *first_line);
void form_write_exact_heading(const Grid *rows, Buffer *text);

/* Whether a file that starts with this line is a Moving AI map. */
bool form_is_movingai(const SourceLine *first_line);

/* Says that the maze passes MAZE_MAX_SIDE_TILES here, and returns false. */
static inline bool form_fail_on_size(const Source *source, const SourceLine *line, int offset)
{
    return source_fail(source, line, offset, "the maze is over the limit of %dx%d tiles",
                       MAZE_MAX_SIDE_TILES, MAZE_MAX_SIDE_TILES);
}
