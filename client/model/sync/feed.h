/* Turns the courses feed back into one full state a tick, which is all that the mirror and a
 * recording know. */
#pragma once

#include "client/model/sync/room_state.h"

/* Whether the mirror's actors have courses to be carried along. */
bool feed_has_courses(const Mirror *mirror);

/* Whether a `news` line can follow the mirror's state. */
bool feed_can_take(const Mirror *mirror, const News *news);

/* The next tick that `message` implies, as a `tick` message. Apply it to the mirror, and call again
 * until this is false. After that a `news` line has nothing more to say. */
bool feed_next_tick(const Mirror *mirror, const ServerMessage *message, ServerMessage *tick);
