/* Players who join, leave, go away and come back. */
#pragma once

#include "server/game/step.h"

void team_add(Game *game, int id);
void team_remove(Game *game, int id);
void team_set_away(Game *game, int id, bool away);
