/* What becomes of downed players whom nobody revives: lost lives, and the game's end. */
#pragma once

#include "server/game/world/step.h"

void lives_spend(const Step *step);
