/* The table of saved rooms. Each row belongs to one run of one server. Functions that write
 * must be called inside a transaction. */
#pragma once

#include "server/store/database.h"

bool rooms_save(Store *store, StoreReply *reply);

/* Counts the saves that rooms_adopt or rooms_purge would touch. */
bool rooms_count_unowned(Store *store, int64_t *count);
/* Takes over the rooms of servers that listened where this one does, and no longer run. */
bool rooms_adopt(Store *store);
bool rooms_restore(Store *store, RoomRestorer *restore, void *context);

/* Drops the expired saves of servers that no longer run, and stores their games' scores. */
bool rooms_purge(Store *store);
/* Does the same to this server's saves in a restored backup, because play has gone on since. */
bool rooms_drop_stale(Store *store);
