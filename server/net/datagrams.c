#include "server/net/datagrams.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/system/log.h"
#include "common/system/platform.h"
#include "server/net/answerer.h"

_Static_assert((int)DATAGRAM_LOAD_BYTES <= (int)HUB_READ_BYTES, "a datagram is one read");

struct DatagramPeer {
    DatagramPeer *next;
    Answerer answerer;
    Datagrams *all;
    Session *session;
    const uv_tcp_t *connection;
    Endpoint local, home; /* its two ends */
    uv_udp_t *socket;     /* which its last datagram came to */
};

/* Where that peer is in its chain, or else the chain's end. */
static DatagramPeer **place_of(Datagrams *datagrams, uint64_t id)
{
    DatagramPeer **place = &datagrams->peers[id % DATAGRAM_BUCKETS];
    while (*place && (*place)->answerer.repeater.keys.id != id)
        place = &(*place)->next;
    return place;
}

static int64_t now_ms(void)
{
    return platform_now_us() / 1000;
}

/* A machine with several addresses must answer from the one that it was asked at, or the client's
 * router takes the answer for a stranger's. */
static void send_datagram(void *context, const Endpoint *to, const char *bytes, size_t length)
{
    const DatagramPeer *peer = context;
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)peer->socket, &socket) == 0)
        platform_send_from(socket, &peer->local.any, &to->any, bytes, length);
}

DatagramPeer *datagram_peer_new(Datagrams *datagrams, const Tls *tls, Session *session,
                                const uv_tcp_t *connection)
{
    DatagramPeer *peer = alloc_zeroed(1, sizeof *peer);
    DatagramKeys keys = tls_datagram_keys(tls);
    DatagramPeer **chain = &datagrams->peers[keys.id % DATAGRAM_BUCKETS];
    *peer = (DatagramPeer){.next = *chain,
                           .answerer = {send_datagram, peer, .repeater.keys = keys},
                           .all = datagrams,
                           .session = session,
                           .connection = connection};
    uv_tcp_getsockname(connection, &peer->local.any, &(int){sizeof peer->local});
    uv_tcp_getpeername(connection, &peer->home.any, &(int){sizeof peer->home});
    *chain = peer;
    return peer;
}

void datagram_peer_free(DatagramPeer *peer)
{
    if (!peer)
        return;
    *place_of(peer->all, peer->answerer.repeater.keys.id) = peer->next;
    repeater_free(&peer->answerer.repeater);
    free(peer);
}

void datagram_peer_note_sent(DatagramPeer *peer, Line bytes)
{
    answerer_note_sent(&peer->answerer, bytes, now_ms());
}

Line datagram_peer_take_tls(DatagramPeer *peer, Line bytes)
{
    return repeater_take_tls(&peer->answerer.repeater, bytes, now_ms());
}

bool datagram_peer_asks_to_resume(const DatagramPeer *peer, Line bytes)
{
    return peer->answerer.repeater.received == 0 && bytes.length >= RESUMPTION_BYTES &&
           bytes.text[0] == RESUMPTION_MARK;
}

const uv_tcp_t *datagram_peer_resume(const DatagramPeer *newcomer, Line *bytes, Buffer *reply)
{
    uint64_t id = 0;
    uint64_t new_id = newcomer->answerer.repeater.keys.id;
    datagram_read_id(bytes->text + 1, DATAGRAM_OVERHEAD_BYTES, &id);
    DatagramPeer *peer = *place_of(newcomer->all, id);
    if (!peer || peer == newcomer || !repeater_resume(&peer->answerer.repeater, new_id, bytes))
        return NULL;
    repeater_write_resumption(&peer->answerer.repeater, new_id, reply);
    const uv_tcp_t *old = peer->connection;
    peer->connection = newcomer->connection;
    peer->local = newcomer->local;
    peer->home = newcomer->home;
    return old;
}

static void on_alloc(uv_handle_t *socket, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Datagrams *datagrams = socket->data;
    *buffer = uv_buf_init(datagrams->input, sizeof datagrams->input);
}

static void on_datagram(uv_udp_t *socket, ssize_t length, const uv_buf_t *buffer,
                        const struct sockaddr *sender, unsigned flags)
{
    (void)flags; /* one that was cut short fills the buffer, and so is too long */
    Datagrams *datagrams = socket->data;
    datagrams->has_more = sender != NULL;
    uint64_t id;
    if (length <= 0 || !datagram_read_id(buffer->base, (size_t)length, &id))
        return;
    DatagramPeer *peer = *place_of(datagrams, id);
    int64_t now_us = platform_now_us();
    /* Late lines make every client fetch, and answers would make the lines later still. */
    if (!peer || hub_is_behind(peer->session, now_us))
        return;
    Endpoint from = endpoint_of(sender);
    Datagram datagram;
    if (!answerer_open(&peer->answerer, buffer->base, (size_t)length, &datagram, now_us / 1000) ||
        (!endpoint_same_host(&from, &peer->home) &&
         !hub_may_come_from(peer->session, endpoint_limit_group(&from).text)))
        return;
    peer->socket = socket;
    if (repeater_has_news(&peer->answerer.repeater, &datagram) &&
        hub_may_read(peer->session, now_us)) {
        Line fresh = repeater_take_datagram(&peer->answerer.repeater, &datagram, now_us / 1000);
        hub_receive(peer->session, fresh.text, fresh.length, 0, now_us);
    }
    answerer_answer(&peer->answerer, &from, &datagram, now_us / 1000);
}

static int listen_at(Datagrams *datagrams, uv_loop_t *loop, const Endpoint *at)
{
    uv_udp_t *socket = &datagrams->sockets[datagrams->socket_count];
    int error = uv_udp_init_ex(loop, socket, at->any.sa_family);
    if (error)
        return error;
    datagrams->socket_count++;
    socket->data = datagrams;
    /* libuv lets IPv4 in at an IPv6 socket for TCP, but leaves UDP to the system's default. */
    uv_os_fd_t descriptor;
    if (at->any.sa_family == AF_INET6 && uv_fileno((uv_handle_t *)socket, &descriptor) == 0)
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &(int){false}, sizeof(int));
    /* The default port is shared with the announcers, which listen there for searches. */
    error = uv_udp_bind(socket, &at->any, UV_UDP_REUSEADDR);
    return error ? error : uv_udp_recv_start(socket, on_alloc, on_datagram);
}

void datagrams_listen(Datagrams *datagrams, uv_loop_t *loop, const Endpoints *endpoints)
{
    for (const Endpoint *at = endpoints->items; at < endpoints->items + endpoints->count; at++) {
        int error = listen_at(datagrams, loop, at);
        if (error)
            log_event("no UDP on %s, so lost packets will hold players up: %s",
                      endpoint_text(at).text, uv_strerror(error));
    }
}

void datagrams_stop(Datagrams *datagrams)
{
    while (datagrams->socket_count > 0)
        uv_close((uv_handle_t *)&datagrams->sockets[--datagrams->socket_count], NULL);
}
