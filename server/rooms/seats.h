/* Who sits where in a room. Callers settle the room afterwards. */
#pragma once

#include "server/rooms/room.h"

/* Gives the session a seat, its old seat or a place to watch from, or else ends it. */
bool seats_admit(Room *room, Session *session, const Greeting *hello);
/* The connection is gone; its seat is held. */
void seats_detach(Session *session);
/* Frees a seat, and tells the room that its owner `did` something, such as "left". A session
 * that sat there stays in the room until its caller ends it. */
void seats_vacate(Room *room, int id, const char *did);
void seats_kick(Room *room, int id, const Session *kicker);
void seats_clear(Room *room);

void seats_expire(Room *room);
void seats_fill_with_bots(Room *room);
/* Tells the game who is away. Returns whether any person is not. */
bool seats_mark_away(Room *room);

int seats_count(const Room *room, SeatKind kind);
int seats_connected(const Room *room);
/* The connected person who came first, or NOBODY. */
int seats_leader(const Room *room);
