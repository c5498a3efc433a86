/* The table of private rooms. While nobody is in such a room, it exists only as a row here, so an
 * invite can last for weeks at no cost in memory. */
#pragma once

#include "server/store/database.h"

/* These two run the requests of the same names. */
bool private_rooms_keep(Store *store, StoreReply *reply);
bool private_rooms_find(Store *store, StoreReply *reply);
/* Deletes those that have seen no game for too long. */
bool private_rooms_purge(Store *store);
