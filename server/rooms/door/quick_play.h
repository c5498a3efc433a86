/* Chooses a room for somebody who has named none. */
#pragma once

#include "server/rooms/table/room_table.h"

/* Gives the name of a room that has a place for this hello, or of one that is to be opened. */
void quick_play_choose(RoomTable *table, const Session *session, const Greeting *hello,
                       char name[ROOM_SIZE]);
