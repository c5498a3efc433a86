/* The stop after a stage of the journey, at which people read how they did and what comes next. */
#pragma once

#include "server/rooms/state/room.h"

enum { CARD_TICKS = 30 * TICKS_PER_SECOND };

/* A stage has just been cleared, and there is another. */
bool card_is_shown(const Room *room);
/* Call before each tick. Returns whether the next stage must still wait for a reader. */
bool card_tick(Room *room);
