/* The headlines that tell what has just happened in a game. */
#pragma once

#include "client/model/sync/room_state.h"

/* The room state has not taken `state` yet. */
void commentary_on_state(RoomState *room_state, const WireState *state, int64_t now_ms);
/* The room state still shows the stage that has won them. */
void commentary_on_stars(RoomState *room_state, int stars, int64_t now_ms);
