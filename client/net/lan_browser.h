/* The games that are announced on this machine's networks. It searches once a second. */
#pragma once

#include <uv.h>

#include "protocol/reports.h"

enum { MAX_LAN_GAMES = 32 };

/* Anybody on the network can claim any of this. The texts are printable. */
typedef struct {
    char host[INET_ADDRSTRLEN];
    int port;
    char pin[PIN_SIZE];
    bool needs_knock;
    RoomSummary room; /* only its name, leader, phase, players and level */
    uint64_t heard_ms;
} LanGame;

/* In the order in which they were found. One that has fallen silent goes after a few seconds. */
typedef struct {
    int count;
    LanGame games[MAX_LAN_GAMES];
} LanGames;

typedef struct LanBrowser LanBrowser;

/* It can't fail: with no network, the list stays empty until there is one. Each change happens in
 * a callback of the loop, so look at the list again after uv_run. */
LanBrowser *lan_browser_start(uv_loop_t *loop);
const LanGames *lan_browser_games(const LanBrowser *browser);
/* Its memory is freed when the loop next runs. NULL is fine. */
void lan_browser_stop(LanBrowser *browser);
