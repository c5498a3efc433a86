/* Gates are open while a player is on a plate, and for a few seconds after. */
#pragma once

#include "server/game/world/step.h"

void gates_tick(const Step *step);
/* Whether every standing teammate would have to pass a gate to get to this player. */
bool gates_cut_off(const Game *game, int player_id);
