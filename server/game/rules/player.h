/* Places, steers and moves one player. */
#pragma once

#include "server/game/world/step.h"

/* Puts the player on a tile's centre, standing still. */
void player_place(Player *player, Point tile, PlayerState state);
/* A turn that arrives just after the player has passed its junction is still taken. */
void player_steer(const Step *step, int id, Turn turn);
void player_move(const Step *step, int id);
