/* Who is watching a room, and who was a moment ago. */
#pragma once

#include "server/rooms/state/room.h"

/* Call the first after the session has been put into its room's list, and the second after it has
 * been taken out. */
void spectators_add(Session *session);
void spectators_remove(Room *room, const Session *session);
/* Keeps somebody who has left within reach of a kick, until departures_expire forgets it. */
void departures_add(Room *room, const Session *session);
void departures_expire(Room *room);

bool spectators_have_name(const Room *room, const char *name);
