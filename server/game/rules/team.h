/* Players who join, leave, go away and come back. */
#pragma once

#include "server/game/world/step.h"

/* Whether somebody is down, and nobody is left who could revive them. */
bool team_is_wiped_out(const Game *game);

void team_add(Game *game, int id);
void team_remove(Game *game, int id, bool may_return);
void team_set_away(Game *game, int id, bool away);
/* Whether it is away and down, and a newcomer has taken its fall over. One life pays for both. */
bool team_passed_on_fall(const Game *game, int id);
