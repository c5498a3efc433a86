/* The room tick by tick: the last few that the server has confirmed, and then a guess at those to
 * come, made of the actors' courses and this player's own keys. It guesses only motion. */
#pragma once

#include "client/model/sync/room_state.h"
#include "common/grid/motion.h"

enum { TIMELINE_PAST_TICKS = 8, TIMELINE_FUTURE_TICKS = 32, MAX_PENDING_KEYS = 32 };

/* One that was sent, and that the server's courses don't include yet. */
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
void timeline_confirm(Timeline *timeline, const RoomState *room_state, bool follows_on);
void timeline_add_key(Timeline *timeline, PendingKey key);
/* Guesses anew, as far as `tick` or else TIMELINE_FUTURE_TICKS. */
void timeline_guess(Timeline *timeline, const RoomState *room_state, int tick);

/* The nearest tick that it holds. */
const WireState *timeline_at(const Timeline *timeline, int tick);
