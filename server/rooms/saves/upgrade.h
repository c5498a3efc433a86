/* Lets a game go on that was saved under an earlier edition of its mode's rules. */
#pragma once

#include "server/rooms/state/room.h"

/* Call it once a room has been read from its save. It does nothing to any other game. */
void upgrade_game(Room *room);
/* What to tell somebody who comes into the room, or NULL. */
const char *upgrade_notice(const Room *room);
