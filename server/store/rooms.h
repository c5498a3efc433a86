/* The table of saved rooms. Each row belongs to one run of one server. Those that write must be
 * called inside a transaction. */
#pragma once

#include "server/store/database.h"

bool rooms_save(Store *store, const char *name, const char *json, Problem *problem);
bool rooms_forget(Store *store, const char *name, Problem *problem);

bool rooms_count_on_port(Store *store, int64_t *count, Problem *problem);
/* Takes over the rooms of servers that listened where this one does, and no longer run. */
bool rooms_adopt(Store *store, Problem *problem);
bool rooms_restore(Store *store, RoomRestorer *restore, void *context, Problem *problem);

/* Drops every server's expired saves, and stores the scores of their games. */
bool rooms_purge(Store *store, Problem *problem);
