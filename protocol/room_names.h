/* The rooms that a server names itself, and how a proxy finds a room's server.
 *
 * A private room is called "private-ID", and its key is "ID-SECRET". The ID begins with the room's
 * route, so either of them leads to the right server. */
#pragma once

#include <stdbool.h>

#include "protocol/protocol.h"

#define ROUTE_LETTERS "0123456789abcdef"
#define PRIVATE_ROOM_PREFIX "private-"

enum { ROOM_ID_LETTERS = 9 };

/* Whether it is the default room, or one that quick play opened beside it: "lobby-2" and so on. */
bool room_name_is_quick(const char *name);
bool room_name_is_private(const char *name);
/* False unless the key has the form of a private room's. */
bool room_name_of_key(const char *key, char name[ROOM_SIZE]);

/* Three hex digits, which a proxy maps to a server. `room` and `key` may be empty. All of quick
 * play's rooms have one route, so that a client can come back to the one that it was given. */
void room_route(const char *room, const char *key, char route[ROUTE_SIZE]);
