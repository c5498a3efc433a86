/* Hands rooms and scores to the store. */
#pragma once

#include "server/rooms/state/room.h"

void persist_room(Room *room);
/* While a room does not tick: saves it if it has changed, or if its save is growing old. */
void persist_room_if_due(Room *room);
void persist_forget_room(Room *room);
/* If the room is private, this stores its key, and keeps it open for another 30 days. */
void persist_room_key(Room *room);

/* Asks the store for the score to beat. */
void persist_find_standings(Room *room);
void persist_score(Room *room);
/* Stores the score of a game that is being broken off, if it has one. Should the game go on after
 * all, its later score replaces this one. */
void persist_unfinished_score(Room *room);
