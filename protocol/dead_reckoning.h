/* Dead reckoning, which the wire calls the `courses` feed. Server and client both extrapolate every
 * actor along its course, tick by tick, with the functions here. The server sends a delta only when
 * the game differs from the extrapolation. */
#pragma once

#include "common/grid/motion.h"
#include "protocol/delta.h"

/* The longest that a ticking room goes without a line. */
enum { DELTA_EVERY_TICKS = TICKS_PER_SECOND / 5 };
/* A client counts the points for dots itself, but one of release 2.0.0 does not. Modes with
 * teamwork send more, so there a score that only dots have changed is sent only this often. */
enum { SCORE_EVERY_TICKS = TICKS_PER_SECOND / 2 };

static inline Body course_body(const WireActor *actor)
{
    return (Body){actor->x, actor->y, actor->dir, actor->effort};
}

/* Advances the state by one tick, as if every actor kept to its course. It lists what the players
 * eat in `state->eaten`, and leaves it to the caller to take that off the maze. */
void dead_reckoning_extrapolate(WireState *state, const Grid *maze);
/* Advances the state by one tick, to `delta->tick`, and applies the delta. */
void dead_reckoning_apply_delta(WireState *state, const Grid *maze, const Delta *delta);
void dead_reckoning_remove_eaten(const WireState *state, Grid *maze);

/* The server's copy of what a room's clients have extrapolated. It starts zeroed. */
typedef struct {
    Buffer state; /* a WireState as far as its last ghost, which is a tenth of the whole */
    Grid maze;    /* owned */
    int line_tick;
    int sent_score, score_tick;
} Baseline;

/* Call it when the clients are sent a snapshot. */
void baseline_reset(Baseline *baseline, const WireState *state, const Grid *maze);
/* Call it for each tick after that. If the clients need no line, it advances the baseline by one
 * tick and returns true. */
bool baseline_advance_if_right(Baseline *baseline, const WireState *truth);
/* If that returned false, call this. It advances the baseline, and gives the delta that corrects
 * the clients. */
void baseline_compose(Baseline *baseline, const WireState *truth, Delta *delta);
void baseline_free(Baseline *baseline);
