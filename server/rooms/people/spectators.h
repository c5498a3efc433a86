/* Who is watching a room, and who was a moment ago. */
#pragma once

#include "server/rooms/state/room.h"

/* Keeps somebody who has left within reach of a kick, until departures_expire forgets it. */
void departures_add(Room *room, const Session *session);
void departures_expire(Room *room);

bool spectators_have_name(const Room *room, const char *name);
