/* Turns that reach the server after the player has passed their junction. */
#pragma once

#include "server/game/world/step.h"

void late_turn_try(const Game *game, Player *player, Turn turn);
