/* Turns the deltas of the `courses` feed back into one full state a tick, which is all that the
 * room state and a recording know. */
#pragma once

#include "client/model/sync/room_state.h"

/* Whether the game is running, and its state has all that dead reckoning needs. */
bool feed_can_extrapolate(const RoomState *room);

/* Whether the delta can follow the room's present tick. */
bool feed_can_take(const RoomState *room, const Delta *delta);

/* The next tick that `message` implies, as a `tick` message. Apply it to the room state, and call
 * again until this is false. After that a delta has been applied in full. */
bool feed_next_tick(const RoomState *room, const ServerMessage *message, ServerMessage *tick);
