/* Power-ups: when one appears, and what it does for the team. */
#pragma once

#include "server/game/world/step.h"

void power_ups_tick(const Step *step);
