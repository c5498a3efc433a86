/* A leader throws somebody out of a room, who is then barred from it for a while. */
#pragma once

#include "server/rooms/state/room.h"

/* `id` is a seat's or, with `is_visitor`, one from the list of watchers. False if there is nobody
 * there whom this leader may kick. */
bool kick(Room *room, const Session *leader, int id, bool is_visitor);
