/* The table of saved rooms. Each row belongs to one run of one server. Except for
 * rooms_restore, these must be called inside a transaction. */
#pragma once

#include "server/store/database.h"

bool rooms_save(Store *store, StoreReply *reply);

/* Takes over the rooms of servers that listened where this one does, and no longer run. */
bool rooms_restore(Store *store, RoomRestorer *restore, void *context);

/* Drops the expired saves of servers that no longer run, and stores their games' scores. */
bool rooms_purge(Store *store);
/* Does the same to this server's saves in a restored backup, because play has gone on since. */
bool rooms_drop_stale(Store *store);
