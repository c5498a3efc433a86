/* Dead reckoning, which the wire calls the `courses` feed. Server and client both extrapolate every
 * actor along its course, tick by tick, with the functions here. The server sends a delta only when
 * the game has parted from that. */
#pragma once

#include "common/grid/motion.h"
#include "protocol/delta.h"

/* The longest that a ticking room goes without a line. */
enum { DELTA_EVERY_TICKS = TICKS_PER_SECOND / 5 };

static inline Body course_body(const WireActor *actor)
{
    return (Body){actor->x, actor->y, actor->dir, actor->effort};
}

/* One tick on, if nothing happens that the courses don't foresee. It lists what the players eat
 * in `state->eaten`, and leaves it to the caller to take that off the maze. */
void dead_reckoning_extrapolate(WireState *state, const Grid *maze);
/* One tick on, to `delta->tick`. */
void dead_reckoning_apply_delta(WireState *state, const Grid *maze, const Delta *delta);
void dead_reckoning_remove_eaten(const WireState *state, Grid *maze);

/* The server's copy of what a room's clients have extrapolated. It starts zeroed. */
typedef struct {
    Buffer state; /* a WireState as far as its last ghost, which is a tenth of the whole */
    Grid maze;    /* owned */
    int line_tick;
} Baseline;

/* Call when they are sent a snapshot. */
void baseline_reset(Baseline *baseline, const WireState *state, const Grid *maze);
/* Call for each tick after that. If the clients need no line, it goes one tick on and says so. */
bool baseline_advance_if_right(Baseline *baseline, const WireState *truth);
/* Otherwise this goes one tick on, and gives the delta that brings the clients to the truth. */
void baseline_compose(Baseline *baseline, const WireState *truth, Delta *delta);
void baseline_free(Baseline *baseline);
