/* What a hub consists of. Only hub.c and tests look inside. */
#pragma once

#include "server/rooms/room_table.h"
#include "server/rooms/scheduler.h"

struct Hub {
    Env env;
    Catalog catalog;
    RoomTable table;
    PeerAddresses addresses;
    List sessions; /* one that has ended stays until its connection has closed */
    Scheduler scheduler;
    bool fetching_scores;
};
