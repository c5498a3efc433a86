/* Gates are open while a player is on a plate, and for a few seconds after. */
#pragma once

#include "server/game/step.h"

void gates_tick(const Step *step);
