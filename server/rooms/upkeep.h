/* What a room does by itself. */
#pragma once

#include "server/rooms/state/room.h"

/* Draws every consequence of what has happened and of the time: frees seats, starts or holds
 * the game, tells clients, saves. Call it after any change; it is harmless to call again. */
void upkeep_settle(Room *room);
void upkeep_tick(Room *room);
