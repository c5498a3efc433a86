/* From a grant to a place in a room: the limits, the room, the seat and the welcome. */
#pragma once

#include "server/rooms/door/grant.h"

/* For a new connection, this gives the one that must make way for it, or NULL. Connections that
 * have not been let in only borrow their places, so that silent ones can't lock anybody out. */
Session *admission_choose_evicted(const List *sessions, const Session *newcomer);

/* Welcomes the session to its room, has it knock, or ends it. False if it must wait until its
 * `retry_ms`. */
bool admission_enter(RoomTable *table, Session *session, const Greeting *hello, Grant grant);
/* The leader's answer to a knock that may be over by now. */
void admission_answer_knock(Room *room, int visitor_id, bool admit);
