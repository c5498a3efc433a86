/* The rules of a rush: a clock, halves that refill, and a multiplier that a catch takes away. */
#pragma once

#include "server/game/world/step.h"

LevelRules rush_rules(const Game *game);
void rush_begin(Game *game);
void rush_judge(const Step *step);
void rush_follow_up(const Step *step);

/* The maze with the half that is due in a new shape. The corridors that anybody is in stay open.
 * `seed` is the one that made the game's first maze. */
Maze rush_next_shape(const Game *game, uint64_t seed);
/* Once the game is on that maze's board: `before` is what was left of the old one. */
void rush_refill(const Step *step, const Grid *before);
