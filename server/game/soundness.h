#pragma once

#include "common/base/problem.h"
#include "server/game/world/state.h"

/* Whether the rules can go on from this state: for one that was read from a file, and for tests.
 * Positions must already lie within the grid. */
bool game_is_sound(const Game *game, Problem *problem);
