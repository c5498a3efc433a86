/* A room as it is stored: versioned JSON with named fields, which needs no other file. */
#pragma once

#include "common/base/problem.h"
#include "server/rooms/state/room.h"

void saved_room_write(Room *room, Buffer *out);

/* Fills a new room. The caller frees what it owns, fault or not. */
bool saved_room_read(Room *room, const char *json, size_t length, Problem *problem);

/* True if the save is of a game under way that has scored. It reads no more than the score needs,
 * so it also works on many saves that can't be restored. */
bool saved_room_read_score(const char *json, size_t length, GameScore *score);
