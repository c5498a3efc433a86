/* One player: being placed, steered and moved. */
#pragma once

#include "server/game/world/step.h"

/* Puts it on a tile's centre, standing still. */
void player_place(Player *player, Point tile, PlayerState state);
void player_steer(const Step *step, int id, Turn turn);
void player_move(const Step *step, int id);
