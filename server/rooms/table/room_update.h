/* What a room does by itself, as time passes and after each change. */
#pragma once

#include "server/rooms/state/room.h"

/* Draws every consequence of what has happened and of the time: frees seats, starts or holds
 * the game, tells clients, saves. Call it after any change; it is harmless to call again. */
void room_update(Room *room);
/* Runs one tick of its game, sends the result, and saves the room if its turn has come. */
void room_tick(Room *room);
