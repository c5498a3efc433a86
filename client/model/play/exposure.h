/* How long a boss can still be hurt. The server does not send that, so it is counted from the
 * moment at which the boss was seen to be exposed. */
#pragma once

#include "protocol/state.h"

/* Zeroed, it is ready. */
typedef struct {
    int span_ticks;   /* in all; 0 if the boss is not exposed, or its start was missed */
    int left_ticks;   /* at `tick` */
    int tick;         /* of the last state that it was given */
    Phase phase;      /* likewise */
    GhostStateId was; /* likewise: the result of exposure_state */
} Exposure;

/* GHOST_PINNED or else GHOST_EXPOSED if some part is in that state, or else GHOST_STALKING. */
GhostStateId exposure_state(const WireState *state);
void exposure_follow(Exposure *exposure, const Snapshot *snapshot);
