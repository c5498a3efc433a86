/* With --lockstep, a room's clock is its players: it ticks as soon as each has acked the last tick.
 * Nothing in a game then depends on real time, so one seed and the same inputs give the same game,
 * as fast as the bots can think. The limits on rates, addresses and silence are off, no seat is
 * held, and a game's result is printed and not stored. */
#pragma once

#include "server/rooms/state/room.h"

/* Call it after anything that a player did. It does nothing unless the server is in lockstep. */
void lockstep_advance(Room *room);
