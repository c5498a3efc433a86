/* Getting a Hunter between a bot and a teammate. */
#pragma once

#include "server/game/bots/mind.h"

/* While a stage asks for stuns, the bots trail the Hunter that is nearest to one of the team. */
void bot_links_plan(const Mind *mind);
/* The nearest place where the bot would make a link, as a place in the bots' queue; or NULL. */
const Reach *bot_links_find(const Mind *mind, int id, Point origin);
