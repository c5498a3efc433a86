/* The sockets that accept connections: one for each address of a host name, all on one port. */
#pragma once

#include <uv.h>

#include "common/base/problem.h"
#include "common/system/endpoint.h"
#include "server/net/connections.h"

/* Starts zeroed. */
typedef struct {
    uv_tcp_t *sockets[MAX_ENDPOINTS];
    int socket_count;
    Endpoints bound; /* with the port that was really given */
} Listener;

/* `host` is an address, a name or `any`. Nothing is accepted until the loop runs, so `connections`
 * can be set up afterwards. */
bool listener_open(Listener *listener, uv_loop_t *loop, const char *host, int port,
                   bool takes_next_port, Connections *connections, Problem *problem);
/* Call it even after a failed open. */
void listener_close(Listener *listener);
