/* Hands rooms and scores to the store. */
#pragma once

#include "server/rooms/state/room.h"

void saving_save(Room *room);
/* While a room does not tick: saves it if it has changed, or if its save is growing old. */
void saving_save_if_due(Room *room);
void saving_forget(Room *room);

/* Asks for the score to beat. */
void saving_find_standings(Room *room);
void saving_store_score(Room *room);
/* For a game that is being broken off, if it has scored. Should it go on after all, the same row
 * is raised. */
void saving_store_unfinished_score(Room *room);
