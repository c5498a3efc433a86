/* A playable maze with all that the rules work out from it. Many games can share one. */
#pragma once

#include <stdint.h>

#include "common/grid/grid.h"
#include "common/maze/maze.h"
#include "common/search/search.h"

/* The Dijkstra field around a tile that a player is on. It is only a cache: see senses.h. */
typedef struct {
    uint16_t *steps;
    Point source;
    int radius_tiles; /* 0 when there is none yet */
} DistanceField;

/* The graph on which players and Hunters move, and the distance fields on it. */
typedef struct {
    SearchGraph *graph;
    DistanceField *fields; /* by tile, or NULL: see board_share_fields */
    uint16_t *field_memory;
} Navigation;

typedef struct {
    int references;
    Maze maze; /* with a ghost start even where the file had none */
    int food_count;
    Point fruit_tile;
    Navigation navigation[2]; /* with the gates shut and open; the same twice if it has none */
    bool *in_tunnel;          /* by tile: where hunters slow down */
    /* These fields are by tile. The first two go through doors and gates. */
    uint16_t *steps_outside;  /* to where players can be, but for gates; 0 is out of the box */
    uint16_t *steps_home;     /* one field to each ghost start */
    uint16_t *steps_to_plate; /* with the gates shut; NULL if it has no gate */
    uint16_t *zones;          /* likewise: see board_zone */
} Board;

/* Takes the maze over, which must be playable. The caller holds one reference. */
Board *board_new(Maze maze, Search *search);
/* Makes a board that many games share keep each tile's field once it is built, so that no field is
 * searched twice. It does nothing if that would take much memory. */
void board_share_fields(Board *board);
Board *board_retain(Board *board);
void board_release(Board *board);

static inline const Grid *board_grid(const Board *board)
{
    return &board->maze.grid;
}

static inline const uint16_t *board_steps_home(const Board *board, int ghost_id)
{
    return board->steps_home +
           ghost_id % board->maze.ghost_start_count * grid_area(board_grid(board));
}

enum { NO_ZONE };

/* Tiles are in one zone if a player can walk between them while the gates are shut. A gate itself
 * is in none. Only for a board with gates. */
static inline int board_zone(const Board *board, Point tile)
{
    return board->zones[grid_index(board_grid(board), tile)];
}

/* Actors share the starts when a maze has too few. */
Point board_ghost_start(const Board *board, int ghost_id);
Point board_player_start(const Board *board, int player_id);

/* A direction in which the distance field falls, or DIR_NONE at its bottom. */
Direction board_downhill(const Board *board, const uint16_t *steps, Point from);

/* The most ghosts that any level puts on it. */
int board_most_ghosts(const Board *board);
