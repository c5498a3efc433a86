/* The graph of a generated maze, for this folder only: junctions in rows and columns, and which
 * edges between them are corridors. It is the left half; the right is its mirror image. */
#pragma once

#include "common/base/rng.h"
#include "common/grid/grid.h"

/* The box fills the last column of the row `box_row`, and a ring of corridor goes round it. */
enum { LATTICE_MIN_COLUMNS = 3, LATTICE_MIN_ROWS = 5 };

typedef struct {
    int columns, rows;
    int box_row;
    /* Owned; for each junction, a bit for each Direction that a corridor leaves it in. From the
     * last column, DIR_RIGHT leads to the junction's own mirror image. */
    uint8_t *corridors;
} Lattice;

/* Every junction but the box's is joined to the others, by two corridors or more. */
Lattice lattice_carve(int columns, int rows, Rng *rng);
void lattice_free(Lattice *lattice);

static inline bool lattice_is_open(const Lattice *lattice, Point junction, Direction dir)
{
    return lattice->corridors[junction.y * lattice->columns + junction.x] & 1 << dir;
}
