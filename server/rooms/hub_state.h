/* What a hub consists of. Only hub.c and tests look inside. */
#pragma once

#include "server/rooms/scheduler.h"
#include "server/rooms/table/room_table.h"

struct Hub {
    Env env;
    Catalog catalog;
    RoomTable table;
    PeerAddresses addresses;
    List sessions; /* one that has ended stays until its connection has closed */
    Scheduler scheduler;
    bool fetching_scores;
};
