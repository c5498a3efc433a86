/* Turns the courses feed back into one full state a tick, which is all that the room state and a
 * recording know. */
#pragma once

#include "client/model/sync/room_state.h"

/* Whether the room state's actors have courses to be carried along. */
bool feed_has_courses(const RoomState *room_state);

/* Whether a `delta` line can follow the room state's state. */
bool feed_can_take(const RoomState *room_state, const Delta *delta);

/* The next tick that `message` implies, as a `tick` message. Apply it to the room state, and call
 * again until this is false. After that a `delta` line has nothing more to say. */
bool feed_next_tick(const RoomState *room_state, const ServerMessage *message, ServerMessage *tick);
