/* The table of saved rooms. Each row belongs to one run of one server. Those that write must be
 * called inside a transaction. */
#pragma once

#include "server/store/database.h"

bool rooms_save(Store *store, StoreJob *job, Problem *problem);

/* How many there are to adopt or to purge. */
bool rooms_count_unowned(Store *store, int64_t *count, Problem *problem);
/* Takes over the rooms of servers that listened where this one does, and no longer run. */
bool rooms_adopt(Store *store, Problem *problem);
bool rooms_restore(Store *store, RoomRestorer *restore, void *context, Problem *problem);

/* These two store the scores of the games that they drop. */
/* Drops the expired saves of servers that no longer run. */
bool rooms_purge(Store *store, Problem *problem);
/* Drops what a backup has brought along for this server's place, where play has gone on since. */
bool rooms_drop_stale(Store *store, Problem *problem);
