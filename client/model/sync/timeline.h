/* The room tick by tick: the last few that the server has confirmed, and then a prediction of those
 * to come, by dead reckoning and from this player's own keys. It predicts only motion. */
#pragma once

#include "client/model/sync/room_state.h"
#include "common/grid/motion.h"

enum { TIMELINE_PAST_TICKS = 8, TIMELINE_FUTURE_TICKS = 32, MAX_PENDING_KEYS = 32 };

/* A key that was sent, and that the server has not confirmed yet. */
typedef struct {
    Turn turn;
    int at_tick;
    int number;
} PendingKey;

/* Starts zeroed. */
typedef struct {
    WireState *states; /* owned; a ring, by tick */
    int first_tick, confirmed_tick, last_tick;
    PendingKey keys[MAX_PENDING_KEYS];
    int key_count;
    Grid maze; /* scratch */
} Timeline;

void timeline_free(Timeline *timeline);

/* The room state has a new state. Unless it follows on the last one, the past is forgotten. */
void timeline_confirm(Timeline *timeline, const RoomState *room, bool follows_on);
void timeline_add_key(Timeline *timeline, PendingKey key);
/* Guesses anew, as far as `tick` or else TIMELINE_FUTURE_TICKS. */
void timeline_guess(Timeline *timeline, const RoomState *room, int tick);

/* The nearest tick that it holds. */
const WireState *timeline_at(const Timeline *timeline, int tick);
