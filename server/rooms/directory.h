/* The rooms of one server: finding, opening, restoring and closing them, and ticking them in turn.
 */
#pragma once

#include "server/rooms/state/room.h"

/* Zero it, and set `env` and `catalog`. */
typedef struct {
    Env *env;
    Catalog *catalog;
    List rooms;
    int last_save_turn;
    Room *next_to_tick; /* NULL between ticks */
    int rooms_ticked;   /* so far in this tick */
} Directory;

/* Frees the rooms, which must have no sessions, and leaves their saves alone. */
void directory_free(Directory *directory);

Room *directory_find(const Directory *directory, const char *name);
/* How many games wait for their people, with nobody connected, since this address left them. */
int directory_games_kept_by(const Directory *directory, const char *address);
/* NULL if the server has all the rooms that it takes. */
Room *directory_open(Directory *directory, const char *name, bool unlisted);
/* Brings a saved room back, with its people's seats held. */
bool directory_restore(Directory *directory, const char *json, size_t length, Problem *problem);
/* Frees a room that has no sessions, and forgets what was saved of it. */
void directory_close(Directory *directory, Room *room);

/* Settles every room, and closes those that are empty. */
void directory_sweep(Directory *directory);
/* Ticks the next few rooms, beginning a new tick if the last is complete. */
void directory_tick_some(Directory *directory);
