/* Carries bytes between TCP connections and the hub. They go through TLS, which only a peer on
 * loopback may skip. A closed connection lingers for a moment, so that its last line arrives. */
#pragma once

#include <uv.h>

#include "common/base/list.h"
#include "protocol/tls.h"
#include "server/net/networks.h"
#include "server/rooms/hub.h"

typedef struct Connection Connection;

typedef struct {
    Hub *hub;
    TlsContext *tls;
    const Networks *lan; /* the networks whose peers may knock, or NULL */
    List lingering;      /* oldest first */
    int max_lingering;
    uv_timer_t linger_timer;
    Buffer plain, wire;          /* scratch, on the two sides of TLS */
    char read_buffer[16 * 1024]; /* shared: the hub copies what it keeps */
} Connections;

/* `max_lingering` is how many descriptors may wait for peers to read their goodbyes. The timer
 * keeps no loop alive; close it once the connections are gone. */
void connections_init(Connections *connections, uv_loop_t *loop, Hub *hub, TlsContext *tls,
                      int max_lingering);
/* Call it once the loop has ended. */
void connections_free(Connections *connections);
void connections_accept(Connections *connections, uv_stream_t *listener);

/* These are the hub's callbacks. */
size_t connection_send(void *context, const char *bytes, size_t length);
void connection_close(void *context);
void connection_resume(void *context);
