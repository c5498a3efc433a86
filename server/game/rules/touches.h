/* What touches lead to: eaten ghosts, downed players and revives. A downed player whom nobody
 * revives costs a life, and the game ends when all are down and no life is left. */
#pragma once

#include "server/game/world/step.h"

void touches_tick(const Step *step);
/* Puts the player down, unless it can't be caught. */
void touches_catch(const Step *step, int id);
