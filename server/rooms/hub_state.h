/* What a hub consists of. Only this folder and tests look inside. */
#pragma once

#include "server/rooms/table/room_table.h"

/* See scheduler.h. */
typedef struct {
    List queue; /* the sessions with a backlog or with their reading paused */
    int64_t next_ms;
} Scheduler;

struct Hub {
    Env env;
    Catalog catalog;
    RoomTable table;
    PeerAddresses addresses;
    List sessions; /* one that has ended stays until its connection has closed */
    Scheduler scheduler;
    bool fetching_scores;
};
