/* How the bots answer "help", "cookie now" and "wait". */
#pragma once

#include "server/game/bots/mind.h"

void bot_callouts_note(Requests *requests, const Game *game, int caller, BotRequest request);
void bot_callouts_plan(const Mind *mind);
/* Whether they have been asked to leave what lies on the tile. */
bool bot_callouts_spare(const Mind *mind, Point tile);
