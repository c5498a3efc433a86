/* Closing in on a Hunted ghost from both sides, and taking turns to eat. */
#pragma once

#include "server/game/bots/mind.h"

void bot_pincers_plan(const Mind *mind);
