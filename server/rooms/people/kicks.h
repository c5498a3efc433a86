/* A leader throws somebody out of a room, who is then barred from it for a while. */
#pragma once

#include "server/rooms/state/room.h"

void kick_player(Room *room, const Session *leader, int id);
/* False if there is no such spectator. */
bool kick_spectator(Room *room, const Session *leader, int visitor_id);
