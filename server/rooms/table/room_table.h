/* The rooms of one server: finding, opening, restoring and closing them, and ticking them in turn.
 */
#pragma once

#include "server/rooms/state/room_index.h"

/* Zero it, and set `env` and `catalog`. */
typedef struct {
    Env *env;
    Catalog *catalog;
    List rooms;
    void *by_name;
    RoomIndex index;
    Pacesetter pacesetter;
    char home[ROOM_SIZE];  /* the room that a host is in, or empty */
    int last_quick_number; /* in the name of the room that quick play opened last */
    int last_save_turn;
    Room *next_to_tick; /* NULL between ticks */
    int rooms_ticked;   /* so far in this tick */
} RoomTable;

/* Frees the rooms, which must have no sessions, and leaves their saves alone. */
void room_table_free(RoomTable *table);

Room *room_table_find(const RoomTable *table, const char *name);
/* An address may leave only so many of its rooms waiting with nobody connected. At that limit, this
 * closes one of its lobbies. It returns false if they are all games. */
bool room_table_make_way_for(RoomTable *table, PeerAddress *opener);
/* NULL if the server has all the rooms that it takes. */
Room *room_table_open(RoomTable *table, const char *name, PeerAddress *opener, bool unlisted);
/* Brings a saved room back, with its people's seats held. */
bool room_table_restore(RoomTable *table, const char *json, size_t length, Problem *problem);
/* Frees a room that has no sessions, and forgets what was saved of it. */
void room_table_close(RoomTable *table, Room *room);

/* Updates every room, and closes those that are empty. */
void room_table_sweep(RoomTable *table);
/* Ticks the next few rooms, beginning a new tick if the last is complete. */
void room_table_tick_some(RoomTable *table);
