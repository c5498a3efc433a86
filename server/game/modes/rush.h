/* The rules of a rush: a clock, halves that refill, and a multiplier that a catch takes away. */
#pragma once

#include "server/game/world/step.h"

/* The maze with the half that is due in a new shape. The corridors that anybody is in stay open.
 * `seed` is the one that made the game's first maze. */
Maze rush_next_shape(const Game *game, uint64_t seed);
/* Call this once the game is on that maze's board. `before` is what was left of the old maze. */
void rush_refill(const Step *step, const Grid *before);
