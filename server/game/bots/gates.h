/* Who holds a plate, and who goes through the gates. */
#pragma once

#include "server/game/bots/mind.h"

void bot_gates_plan(const Mind *mind);
