/* Answers the multicast searches of clients on the LAN with the rooms that are listed. */
#pragma once

#include <uv.h>

#include "common/base/rate_limiter.h"
#include "protocol/lan.h"
#include "server/net/networks.h"
#include "server/rooms/hub.h"

/* Starts zeroed. */
typedef struct {
    const Hub *hub;
    const Networks *networks;
    LanAnswer answer;
    uv_udp_t socket;
    RateLimiter limiters[UINT8_MAX + 1]; /* by the last byte of the asker's address */
    char datagram[LAN_DATAGRAM_BYTES + 1];
} Announcer;

/* It opens no socket until the server is on a LAN, and its handle keeps no loop alive. */
void announcer_start(Announcer *announcer, uv_loop_t *loop, const Hub *hub,
                     const Networks *networks, int port, const char *pin, bool needs_knock);
/* Call it after each lookup of the networks. This and the next do nothing if it never started. */
void announcer_join_networks(Announcer *announcer);
void announcer_stop(Announcer *announcer);
