/* The sockets that accept connections: one for each address of a host name, all on one port. */
#pragma once

#include <uv.h>

#include "common/base/problem.h"
#include "server/net/connections.h"
#include "server/net/endpoint.h"

enum { MAX_LISTEN_ADDRESSES = 8 };

/* Starts zeroed. */
typedef struct {
    uv_tcp_t sockets[MAX_LISTEN_ADDRESSES];
    int socket_count;
    Endpoint first; /* with the port that was really bound */
    bool beyond_loopback;
} Listener;

/* Nothing is accepted until the loop runs, so `connections` can be set up afterwards. */
bool listener_open(Listener *listener, uv_loop_t *loop, const char *host, int port,
                   Connections *connections, Problem *problem);
/* Also after a failed open. */
void listener_close(Listener *listener);
