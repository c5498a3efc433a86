/* The readers of the three file forms, for this folder only. */
#pragma once

#include "common/maze/maze.h"
#include "common/maze/source.h"

/* A drawing is a Grid that may also hold these and the digits 1 to 8, as the character form does.
 */
enum { CELL_PLAYER = 'P', CELL_GHOST = 'G' };

/* Each reads the rest of the source into an empty drawing, which the caller frees on failure. */
bool form_read_characters(Source *source, Grid *drawing);
bool form_read_numbers(Source *source, Grid *drawing);
bool form_read_movingai(Source *source, Grid *drawing);

/* Whether a file that starts with this line is a Moving AI map. */
bool form_is_movingai(const SourceLine *first_line);

/* Says that the maze passes MAZE_MAX_SIDE_TILES here, and returns false. */
bool form_fail_on_size(const Source *source, const SourceLine *line, int offset);

typedef enum { DIGITS_ARE_GHOSTS, DIGITS_ARE_PLAYERS } DigitMeaning;

/* Takes the drawing over, and lifts the starts off it. */
Maze maze_from_drawing(Grid drawing, DigitMeaning digits);
