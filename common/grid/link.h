/* The line between two players who stand in one straight corridor. The rules stun a ghost on it,
 * and a screen draws it. */
#pragma once

#include "common/grid/grid.h"

enum { LONGEST_LINK_TILES = 12 };

/* Whether there is a link between the two tiles, with room for a ghost on it. */
bool link_spans(const Grid *grid, Point a, Point b);
/* Whether `tile` is in line with the two, and strictly between them. */
bool link_covers(Point a, Point b, Point tile);
