/* From a grant to a place in a room: the limits, the room, the seat and the welcome. */
#pragma once

#include "server/rooms/door/grant.h"

/* Returns the session that must be closed to make room for a new connection, or NULL. Only one that
 * has not been let in is chosen, so that silent connections can't lock anybody out. */
Session *admission_choose_evicted(const List *sessions, const Session *newcomer);

/* Welcomes the session to its room, makes it wait as a knock, or ends it. Returns false if it must
 * try again at its `retry_ms`. */
bool admission_enter(RoomTable *table, Session *session, const Greeting *hello, Grant grant);
/* Applies the leader's answer, unless that knock has ended meanwhile. */
void admission_answer_knock(Room *room, int visitor_id, bool admit);
