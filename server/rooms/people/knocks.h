/* People on the server's own network who have no key, and ask a room's leader for a seat. */
#pragma once

#include "server/rooms/state/room.h"

/* Adds the session to the room's knocks, or else ends it. `room` is NULL if there is none. */
void knocks_add(Room *room, Session *session);
/* Removes the session from its room's knocks without ending it. */
void knocks_remove(Session *session);
bool knocks_has(const Session *session);
void knocks_refuse_all(Room *room);
