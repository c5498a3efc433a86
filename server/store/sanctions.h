/* The bans and mutes, one row for each address. They hold for every server on the folder. */
#pragma once

#include "server/store/database.h"

bool sanctions_keep(Store *store, StoreReply *reply);
bool sanctions_restore(Store *store, SanctionsRestorer *restore, void *context);
bool sanctions_purge(Store *store);
