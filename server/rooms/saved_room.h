/* A room as it is stored: versioned JSON with named fields, which needs no other file. */
#pragma once

#include "common/base/problem.h"
#include "server/rooms/room.h"

void saved_room_write(Room *room, Buffer *out);

/* Adds the room to the hub, with its people's seats held. NULL if it can't be read. */
Room *saved_room_read(Hub *hub, const char *json, size_t length, Problem *problem);
