/* Which room a pasted invite means. A room's name may hold any character, so nothing in
 * "INVITE/den see you" shows where it ends. Only the server's rooms can settle that. */
#pragma once

#include "client/model/address/address.h"
#include "protocol/reports.h"

enum { ROOM_GUESSES = 3 };

/* Whether the name is one word of ASCII, to which nothing can have stuck unseen. */
bool address_room_is_plain(const char *name);
/* The names worth asking a server for, from 0. False if that one is no name, or is no new one. */
bool address_room_guess(const Address *address, int index, char room[ROOM_SIZE]);
/* Gives the address the one room of the list that its `room_text` names, and empties that. */
bool address_room_settle(Address *address, const RoomList *list, Problem *problem);
