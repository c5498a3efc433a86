/* Players who join, leave, go away and come back. */
#pragma once

#include "server/game/world/step.h"

void team_add(Game *game, int id);
void team_remove(Game *game, int id, bool may_return);
void team_set_away(Game *game, int id, bool away);
/* Whether it is away and down, and a newcomer has taken its fall over. One life pays for both. */
bool team_passed_on_fall(const Game *game, int id);
