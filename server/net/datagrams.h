/* Carries bytes between the UDP sockets and the hub, for the TLS connections whose clients send
 * datagrams too. A session counts by the address of its TLS connection, wherever they come from. */
#pragma once

#include <uv.h>

#include "common/system/endpoint.h"
#include "protocol/tls.h"
#include "server/rooms/hub.h"

enum { DATAGRAM_BUCKETS = 4096 };

typedef struct DatagramPeer DatagramPeer;

/* Starts zeroed. */
typedef struct {
    uv_udp_t sockets[MAX_ENDPOINTS];
    int socket_count;
    bool has_more;                         /* libuv reads only so many at a time */
    DatagramPeer *peers[DATAGRAM_BUCKETS]; /* chains, by id, which no client can choose */
    char input[MAX_DATAGRAM_BYTES + 1];
} Datagrams;

/* Datagrams only help, so a port that can't be had is only logged. */
void datagrams_listen(Datagrams *datagrams, uv_loop_t *loop, const Endpoints *endpoints);
void datagrams_stop(Datagrams *datagrams);

/* Call it as the handshake ends. */
DatagramPeer *datagram_peer_new(Datagrams *datagrams, const Tls *tls, Session *session,
                                const uv_tcp_t *connection);
/* Call it before hub_closed. NULL is fine. */
void datagram_peer_free(DatagramPeer *peer);
/* Call it with all that is given to TLS. */
void datagram_peer_note_sent(DatagramPeer *peer, Line bytes);
/* Call it with all that TLS brings. Returns the part that no datagram has brought. */
Line datagram_peer_take_tls(DatagramPeer *peer, Line bytes);
/* Whether these are its connection's first bytes, and ask to resume another's streams. */
bool datagram_peer_asks_to_resume(const DatagramPeer *peer, Line bytes);
/* If they may, this takes the resumption off `bytes`, appends the answer to `reply`, and returns
 * the other's TCP handle. The caller then swaps the two connections' peers. Otherwise it is NULL.
 */
const uv_tcp_t *datagram_peer_resume(const DatagramPeer *newcomer, Line *bytes, Buffer *reply);
