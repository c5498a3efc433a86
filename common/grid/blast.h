/* The tiles that a boss strikes. The rules, the bots and a screen all work them out here. */
#pragma once

#include "common/grid/grid.h"
#include "common/terms/limits.h"

enum {
    MAX_BLASTS = MAX_PLAYERS + 2,
    MAX_BLAST_REACH = 12,
    MAX_BLAST_TILES = MAX_BLASTS * (1 + DIRECTION_COUNT * MAX_BLAST_REACH),
};

/* A blast runs out from its tile in all four directions, as far as its reach or a wall. */
typedef struct {
    Point tile;
    int reach;
} Blast;

typedef struct {
    int count;
    Blast items[MAX_BLASTS];
} Blasts;

/* Returns how many tiles it listed. A tile may come more than once. */
int blasts_list_tiles(const Blasts *blasts, const Grid *grid, Point tiles[MAX_BLAST_TILES]);
bool blasts_cover(const Blasts *blasts, const Grid *grid, Point tile);
