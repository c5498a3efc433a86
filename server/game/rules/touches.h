/* What touches lead to: eaten ghosts, downed players and revives. */
#pragma once

#include "server/game/world/step.h"

void touches_meet_ghosts(const Step *step);
void touches_revive(const Step *step);
