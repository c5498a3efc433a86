/* Out of descriptors, libuv would hang up on newcomers without a word, so the hub must say "full"
 * first. */
#pragma once

#include "server/app/log.h"
#include "server/rooms/core/callbacks.h"

/* Raises the limit on open files, and fits the hub's limits under it. Returns how many descriptors
 * are left for connections that are closing. */
int descriptors_share_out(HubConfig *config, Log *log);
