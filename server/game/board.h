/* A playable maze with all that the rules work out from it. Many games can share one. */
#pragma once

#include <stdint.h>

#include "common/grid/motion.h"
#include "common/maze/maze.h"
#include "common/search/search.h"

/* The Dijkstra field around a tile that a player is on. Only a cache: see senses.h. */
typedef struct {
    uint16_t *steps;
    Point source;
    int radius_tiles; /* 0 when there is none yet */
} DistanceField;

typedef struct {
    int references;
    Maze maze; /* with a ghost start even where the file had none */
    int food_count;
    Point fruit_tile;
    SearchGraph *graph; /* with the doors shut */
    uint8_t *exits;     /* by tile: bit `dir` is set where a player can step that way */
    bool *in_tunnel;    /* by tile: where hunters slow down */
    uint16_t
        *steps_outside;    /* by tile: through doors to where players can be; 0 is out of the box */
    uint16_t *steps_home;  /* one such field to each ghost start */
    DistanceField *fields; /* by tile, or NULL: see board_share_fields */
    uint16_t *field_memory;
} Board;

/* Takes the maze over, which must be playable. The caller holds one reference. */
Board *board_new(Maze maze, Search *search);
/* For a board that many games will share: it keeps every tile's field once one game has needed
 * it, so that searches for fields soon cease. It does nothing if that would take much memory. */
void board_share_fields(Board *board);
Board *board_retain(Board *board);
void board_release(Board *board);

static inline const Grid *board_grid(const Board *board)
{
    return &board->maze.grid;
}

static inline bool board_is_open(const Board *board, Point from, Direction dir)
{
    return board->exits[grid_index(board_grid(board), from)] >> dir & 1;
}

static inline const uint16_t *board_steps_home(const Board *board, int ghost_id)
{
    return board->steps_home +
           ghost_id % board->maze.ghost_start_count * grid_area(board_grid(board));
}

/* Actors share the starts when a maze has too few. */
Point board_ghost_start(const Board *board, int ghost_id);
Point board_player_start(const Board *board, int player_id);

/* A direction in which the distance field falls, or DIR_NONE at its bottom. */
Direction board_downhill(const Board *board, const uint16_t *steps, Point from);

static inline int board_ways_on(const Board *board, Point tile, Direction heading,
                                Direction ways[DIRECTION_COUNT])
{
    return motion_ways_on(board_grid(board), tile, heading, false, ways);
}

/* The most ghosts that any level puts on it. */
int board_most_ghosts(const Board *board);
