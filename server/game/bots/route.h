/* One bot's choice of where to go next. */
#pragma once

#include "server/game/bots/mind.h"

/* Sets the bot's goal and course, and returns the key to press, or DIR_NONE for none yet. */
Direction bot_route_choose(const Mind *mind, int id);
