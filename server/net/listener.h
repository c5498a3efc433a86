/* The sockets that accept connections: one for each address of a host name, all on one port. */
#pragma once

#include <uv.h>

#include "common/base/problem.h"
#include "server/net/connections.h"
#include "server/net/endpoint.h"

/* Starts zeroed. */
typedef struct {
    uv_tcp_t sockets[MAX_ENDPOINTS];
    int socket_count;
    Endpoints bound; /* with the port that was really given */
} Listener;

/* Where listener_open would try to listen. `host` is an address, a name or `any`. */
bool listener_resolve(const char *host, int port, Endpoints *wanted, Problem *problem);
/* Whether some program listens at this IPv4 address now. */
bool listener_exists(const Endpoint *endpoint);

/* Nothing is accepted until the loop runs, so `connections` can be set up afterwards. */
bool listener_open(Listener *listener, uv_loop_t *loop, const char *host, int port,
                   Connections *connections, Problem *problem);
/* Also after a failed open. */
void listener_close(Listener *listener);
