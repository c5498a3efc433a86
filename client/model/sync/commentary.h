/* The headlines that tell what has just happened in a game. */
#pragma once

#include "client/model/sync/room_state.h"

/* The mirror has not taken `state` yet. */
void commentary_on_state(Mirror *mirror, const WireState *state, int64_t now_ms);
/* The mirror still shows the stage that has won them. */
void commentary_on_stars(Mirror *mirror, int stars, int64_t now_ms);
