/* A maze comes from a file, from the built-in set or from the generator. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "common/grid/grid.h"

typedef struct {
    Grid grid;            /* Its start tiles are floor. */
    Point *player_starts; /* It owns them. They go by digit, or else in reading order. */
    int player_start_count;
    Point *ghost_starts; /* It owns these too, in the same order. */
    int ghost_start_count;

    /* Only `solve` uses these. */
    bool has_goal;
    Point goal;
    /* It is a table of 0 and 1 with no legend, where 0 may be meant as wall. */
    bool may_be_inverted;
} Maze;

void maze_free(Maze *maze);

/* No larger maze can be read and solved. Play has a lower limit, in common/terms/limits.h. */
enum { MAZE_MAX_SIDE_TILES = 2048 };

/* Both read any of the forms. On failure there is nothing to free, and the problem names the
 * `source_name`, line and column. `legend` is the text of --legend, or NULL. */
bool maze_parse(const char *text, size_t length, const char *source_name, Maze *maze,
                Problem *problem);
bool maze_parse_with_legend(const char *text, size_t length, const char *source_name,
                            const char *legend, Maze *maze, Problem *problem);

enum { CELL_PLAYER = 'P', CELL_GHOST = 'G', CELL_GOAL = 'E' };

/* A drawing is a Grid that still has the starts and the goal on it. The readers, the generator and
 * the built-in mazes all make one first. Its digits 1 to 8, if it has any, are numbered starts. */
typedef enum { DIGITS_ARE_GHOSTS, DIGITS_ARE_PLAYERS } DigitMeaning;

/* Takes the drawing over, and lifts the starts and the goal off it. It has one goal at most. */
Maze maze_from_drawing(Grid drawing, DigitMeaning digits);
/* Returns a copy of the grid with P and G on the starts. */
Grid maze_to_drawing(const Maze *maze);
/* Adds E on the goal too, which gives the rows of a file in the character form. */
Grid maze_to_rows(const Maze *maze);
Maze maze_from_rows(const Grid *rows);
bool maze_rows_equal(const Grid *a, const Grid *b);
/* Fills an empty buffer with a file that reads back as exactly these rows. */
void maze_format(const Grid *rows, Buffer *text);
/* Writes that file to a stream. Returns false if it can't be written. */
bool maze_write(const Grid *rows, FILE *stream);
/* Fills the buffer with the exact form, whose heading leaves the reader nothing to guess. */
void maze_format_exact(const Grid *rows, Buffer *text);

/* Returns whether the maze is within the limits for play and can be finished, or says why not. */
bool maze_is_playable(const Maze *maze, Problem *problem);

/* The built-in mazes are numbered in the order in which levels tour them: first those of
 * `classic`, and then those with gates. */
enum { TOUR_MAZES = 6, GATED_MAZES = 3 };
int maze_builtin_count(void);
const char *maze_builtin_name(int index);
Maze maze_builtin(int index);

/* This is the largest maze that an 80x24 terminal shows whole, beside the panel. */
enum { MAZE_DEFAULT_WIDTH = 29, MAZE_DEFAULT_HEIGHT = 23 };

enum { MAZE_GENERATE_MIN_WIDTH = 15, MAZE_GENERATE_MIN_HEIGHT = 11 };

/* Makes a playable Pac-Man maze, the same for the same arguments. Only a bad size fails. */
bool maze_generate(int width, int height, uint64_t seed, Maze *maze, Problem *problem);

typedef enum { HALF_LEFT, HALF_RIGHT } MazeHalf;

/* Returns a copy of a maze that maze_generate made from `seed`, or that came from one, in which one
 * half has its `shape`th other set of corridors, full of dots. The corridors through the `kept`
 * tiles stay open, and so do the box, the starts and the tunnels. */
Maze maze_reshape(const Maze *maze, uint64_t seed, int shape, MazeHalf half, const Point *kept,
                  int kept_count);
