/* What a room does by itself, as time passes and after each change. */
#pragma once

#include "server/rooms/state/room.h"

/* Brings the room up to date with events and with the time: it frees seats, starts or holds the
 * game, tells clients and saves. Call it after any change. It is harmless to call it again. */
void room_update(Room *room);
/* Runs one tick of its game, sends the result, and saves the room if its turn has come. */
void room_tick(Room *room);
/* With --lockstep, a room's clock is its players: it ticks as soon as each has acked the last tick.
 * Call this after anything that a player did. It does nothing on any other server. */
void room_tick_in_lockstep(Room *room);
/* If the session has ended, this takes it out of its room, and updates that. */
void room_release_if_ended(Session *session);
