/* Carries bytes between TCP connections and the hub. They go through TLS, which only a peer on
 * loopback may skip. One that begins like ssh is handed on unread.
 * A closed connection lingers for a moment, so that its last line arrives.
 * One from a proxy gets the same moment to say whose it is, and only then does the hub see it. */
#pragma once

#include <uv.h>

#include "common/base/list.h"
#include "protocol/tls.h"
#include "server/net/datagrams.h"
#include "server/net/networks.h"
#include "server/net/proxy.h"
#include "server/net/ssh/guests.h"
#include "server/rooms/hub.h"

typedef struct Connection Connection;

/* The caller sets the first five, and zeroes the rest. */
typedef struct {
    Hub *hub;
    TlsContext *tls;
    Guests *guests;
    const Proxies *proxies;
    int max_lingering;   /* descriptors that may wait outside the hub */
    const Networks *lan; /* the networks whose peers may knock, or NULL */
    List lingering;      /* oldest first */
    Datagrams datagrams;
    uv_timer_t linger_timer;
    uint64_t next_complaint_ms;
    Buffer plain, wire;          /* scratch, on the two sides of TLS */
    char read_buffer[16 * 1024]; /* shared: the hub copies what it keeps */
} Connections;

/* The timer keeps no loop alive; close it once the connections are gone. */
void connections_init(Connections *connections, uv_loop_t *loop, const Endpoints *listening);
/* Takes no more datagrams, and closes the connections that the hub has yet to see. Call it when the
 * hub shuts down. */
void connections_stop(Connections *connections);
/* Call it once the loop has ended. */
void connections_free(Connections *connections);
void connections_accept(Connections *connections, uv_stream_t *listener);

/* For the guests: gives the hub a socket that leads to one of their processes. */
void connections_adopt(void *connections, int socket, const PeerOrigin *origin);

/* These are the hub's callbacks. */
size_t connection_send(void *context, const char *bytes, size_t length);
void connection_close(void *context);
void connection_resume(void *context);
