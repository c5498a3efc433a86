#include "server/net/connections.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/buffer.h"
#include "common/system/log.h"
#include "common/system/platform.h"
#include "protocol/server_message.h"
#include "server/net/write_queue.h"

enum { LINGER_MS = 2000, COMPLAINT_GAP_MS = 60000, MAX_BACKLOG_BYTES = 2 * 1024 * 1024 };

struct Connection {
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe; /* to a guest's process */
    };
    Connections *all;
    ProxyHeader *header; /* NULL unless one is awaited */
    Session *session;    /* NULL until then, and once the hub has been told of the end */
    WriteQueue *queue;
    Tls *tls; /* NULL for plain lines, and until the first byte has told which it is */
    DatagramPeer *datagrams; /* from the end of the handshake, while there is a session */
    bool is_loopback;        /* its bytes cross no network */
    bool is_ssh, has_spoken, lingering, peer_finished;
    uint64_t linger_until_ms;
    ListNode in_lingering;
};

static void tell_hub_of_end(Connection *connection)
{
    Session *session = connection->session;
    connection->session = NULL;
    datagram_peer_free(connection->datagrams);
    connection->datagrams = NULL;
    if (session)
        hub_closed(session, platform_now_us());
}

static void on_closed(uv_handle_t *handle)
{
    Connection *connection = handle->data;
    tell_hub_of_end(connection);
    tls_free(connection->tls);
    free(connection->header);
    free(connection);
}

static void drop(Connection *connection)
{
    if (uv_is_closing(&connection->handle))
        return;
    list_remove(&connection->in_lingering);
    uv_close(&connection->handle, on_closed);
}

static int socket_of(const Connection *connection)
{
    uv_os_fd_t socket = -1;
    uv_fileno(&connection->handle, &socket);
    return socket;
}

/* Closing with unread input would send a reset, which can destroy the goodbye. So only our side
 * is shut, and the socket stays until the peer has shut its own. */
static void finish_writing(Connection *connection)
{
    if (connection->peer_finished || shutdown(socket_of(connection), SHUT_WR) != 0)
        drop(connection);
}

static void on_queue_ended(uv_stream_t *stream, bool is_sent)
{
    Connection *connection = stream->data;
    if (!is_sent)
        drop(connection);
    else if (connection->lingering)
        finish_writing(connection);
}

/* Returns how many bytes now wait for this peer. */
static size_t write_bytes(Connection *connection, const char *bytes, size_t length)
{
    return write_queue_send(&connection->queue, &connection->stream, (Line){bytes, length},
                            on_queue_ended);
}

static size_t write_wire(Connection *connection)
{
    Buffer *wire = &connection->all->wire;
    size_t waiting = write_bytes(connection, wire->bytes, wire->length);
    buffer_clear(wire);
    return waiting;
}

static size_t refuse_guest(Connection *connection, const char *sentence)
{
    guests_write_refusal(sentence, &connection->all->wire);
    return write_wire(connection);
}

size_t connection_send(void *context, const char *bytes, size_t length)
{
    Connection *connection = context;
    if (connection->is_ssh) { /* The hub has nothing to send it but an error. */
        ServerMessage message;
        bool is_error = server_message_decode((Line){bytes, length}, &message, &(Problem){0}) &&
                        message.type == SERVER_ERROR;
        return is_error ? refuse_guest(connection, message.error.message) : 0;
    }
    if (!connection->tls)
        return write_bytes(connection, bytes, length);
    tls_send(connection->tls, bytes, length, &connection->all->wire);
    size_t waiting = write_wire(connection);
    if (connection->datagrams)
        datagram_peer_note_sent(connection->datagrams, (Line){bytes, length});
    return waiting;
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer);
static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer);

void connection_resume(void *context)
{
    Connection *connection = context;
    if (!connection->peer_finished && !uv_is_closing(&connection->handle))
        uv_read_start(&connection->stream, on_alloc, on_read);
}

static void end_lingering(uv_timer_t *timer)
{
    Connections *all = timer->data;
    uint64_t now_ms = uv_now(timer->loop);
    Connection *oldest;
    while ((oldest = list_first(&all->lingering)) &&
           (oldest->linger_until_ms <= now_ms || all->lingering.count > all->max_lingering))
        drop(oldest);
    if (oldest)
        uv_timer_start(timer, end_lingering, oldest->linger_until_ms - now_ms, 0);
}

static void start_lingering(Connection *connection)
{
    connection->lingering = true;
    connection->linger_until_ms = uv_now(connection->handle.loop) + LINGER_MS;
    list_append(&connection->all->lingering, &connection->in_lingering, connection);
    end_lingering(&connection->all->linger_timer);
}

void connection_close(void *context)
{
    Connection *connection = context;
    Connections *all = connection->all;
    if (connection->tls && !connection->lingering) {
        tls_say_goodbye(connection->tls, &all->wire);
        write_wire(connection);
    }
    if (connection->lingering || uv_is_closing(&connection->handle))
        return;
    connection_resume(connection);
    start_lingering(connection);
    if (!connection->queue)
        finish_writing(connection);
}

static bool get_peer(const Connection *connection, Endpoint *peer)
{
    return uv_tcp_getpeername(&connection->tcp, &peer->any, &(int){sizeof *peer}) == 0;
}

/* No byte of the player's own has been read yet. */
static void open_session(Connection *connection, const Endpoint *player, bool is_neighbour)
{
    Phrase address = endpoint_limit_group(player);
    /* Forwarders come from these two. Any other on loopback was chosen by its user. */
    bool is_shared = endpoint_is_loopback(player) &&
                     (strcmp(address.text, "127.0.0.1") == 0 || strchr(address.text, ':'));
    Distance distance = is_shared ? DISTANCE_LOOPBACK : is_neighbour ? DISTANCE_LAN : DISTANCE_FAR;
    connection->session =
        hub_open(connection->all->hub, connection, address.text, distance, platform_now_us());
}

static void complain_of_header(Connections *all, const Endpoint *proxy)
{
    uint64_t now_ms = uv_now(all->linger_timer.loop);
    if (now_ms < all->next_complaint_ms)
        return;
    all->next_complaint_ms = now_ms + COMPLAINT_GAP_MS;
    log_event("%s is a --proxy, but sent no PROXY header of version 2", endpoint_host(proxy).text);
}

static void read_header(Connection *connection, size_t length)
{
    connection->header->length += length;
    int missing = proxy_header_missing(connection->header);
    if (missing > 0)
        return;
    Endpoint peer;
    if (!get_peer(connection, &peer)) {
        drop(connection);
        return;
    }
    list_remove(&connection->in_lingering);
    connection->lingering = false;
    if (missing < 0) {
        complain_of_header(connection->all, &peer);
        connection_close(connection);
    } else {
        /* Plain lines must have crossed no network, before the proxy or after it. */
        bool is_named = proxy_header_source(connection->header, &peer);
        connection->is_loopback &= is_named && endpoint_is_loopback(&peer);
        open_session(connection, &peer, false);
    }
    free(connection->header);
    connection->header = NULL;
}

static bool begins_like_ssh(const Connection *connection)
{
    char first[sizeof SSH_FIRST_BYTES - 1];
    ssize_t length = recv(socket_of(connection), first, sizeof first, MSG_PEEK);
    return length > 0 && memcmp(first, SSH_FIRST_BYTES, (size_t)length) == 0;
}

static void hand_to_guests(Connection *connection)
{
    PeerOrigin origin;
    Problem refusal;
    if (!hub_may_start_guest(connection->session, &origin, platform_now_us()))
        return;
    tell_hub_of_end(connection);
    if (guests_admit(connection->all->guests, socket_of(connection), &origin, &refusal)) {
        drop(connection);
        return;
    }
    refuse_guest(connection, refusal.text);
    connection_close(connection);
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Connection *connection = handle->data;
    Connections *all = connection->all;
    ProxyHeader *header = connection->header;
    if (header) {
        *buffer = uv_buf_init((char *)header->bytes + header->length, proxy_header_missing(header));
        return;
    }
    size_t size = sizeof all->read_buffer;
    if (!connection->has_spoken)
        connection->is_ssh |= begins_like_ssh(connection);
    /* An empty buffer makes libuv report UV_ENOBUFS, and read nothing. */
    if (!connection->lingering)
        size = !connection->is_ssh && hub_may_read(connection->session, platform_now_us())
                   ? HUB_READ_BYTES
                   : 0;
    *buffer = (uv_buf_t){.base = all->read_buffer, .len = size};
}

static void see_peer_finish(Connection *connection, bool cleanly)
{
    connection->peer_finished = true;
    if (cleanly && connection->session && hub_owes_answer(connection->session))
        return;
    tell_hub_of_end(connection);
    if (cleanly && connection->queue)
        connection_close(connection);
    else
        drop(connection);
}

/* The two connections swap their sessions and datagrams, and the old one ends. It ends even if the
 * hub refuses the move, since the client has left it. */
static bool take_over(Connection *connection, Line *plain)
{
    Buffer reply = {0};
    const uv_tcp_t *tcp = datagram_peer_resume(connection->datagrams, plain, &reply);
    if (!tcp)
        return false;
    Connection *old = tcp->data;
    bool is_moved = hub_move(old->session, connection->session, platform_now_us());
    if (is_moved) {
        Connection unused = *connection;
        connection->session = old->session;
        connection->datagrams = old->datagrams;
        old->session = unused.session;
        old->datagrams = unused.datagrams;
        tls_send(connection->tls, reply.bytes, reply.length, &connection->all->wire);
        write_wire(connection);
    }
    buffer_free(&reply);
    tell_hub_of_end(old);
    drop(old);
    return is_moved;
}

static void read_tls(Connection *connection, const char *bytes, size_t length)
{
    Connections *all = connection->all;
    buffer_clear(&all->plain);
    TlsStatus status = tls_receive(connection->tls, bytes, length, &all->plain, &all->wire);
    size_t wire_bytes = length + all->wire.length;
    /* A peer can ask for answers of TLS's own, such as new keys, and never read them. */
    if (write_wire(connection) > MAX_BACKLOG_BYTES)
        status = TLS_BROKEN;
    if (!connection->datagrams && tls_is_ready(connection->tls))
        connection->datagrams = datagram_peer_new(&all->datagrams, connection->tls,
                                                  connection->session, &connection->tcp);
    Line fresh = {all->plain.bytes, all->plain.length};
    if (connection->datagrams && datagram_peer_asks_to_resume(connection->datagrams, fresh) &&
        !take_over(connection, &fresh)) {
        see_peer_finish(connection, false);
        return;
    }
    if (connection->datagrams)
        fresh = datagram_peer_take_tls(connection->datagrams, fresh);
    hub_receive(connection->session, fresh.text, fresh.length,
                wire_bytes > all->plain.length ? wire_bytes - all->plain.length : 0,
                platform_now_us());
    if (status != TLS_OPEN && !connection->lingering)
        see_peer_finish(connection, status == TLS_CLOSED);
}

static void read_bytes(Connection *connection, const char *bytes, size_t length)
{
    if (!connection->has_spoken && bytes[0] == TLS_FIRST_BYTE)
        connection->tls = tls_accept(connection->all->tls);
    connection->has_spoken = true;
    if (connection->tls)
        read_tls(connection, bytes, length);
    else if (connection->is_loopback)
        hub_receive(connection->session, bytes, length, 0, platform_now_us());
    else
        hub_refuse_plain(connection->session, platform_now_us());
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    Connection *connection = stream->data;
    if (length == UV_ENOBUFS) {
        uv_read_stop(stream);
        if (connection->is_ssh)
            hand_to_guests(connection);
        return;
    }
    if (length < 0)
        see_peer_finish(connection, length == UV_EOF);
    else if (connection->header)
        read_header(connection, (size_t)length);
    else if (length > 0 && !connection->lingering)
        read_bytes(connection, buffer->base, (size_t)length);
}

void connections_init(Connections *connections, uv_loop_t *loop, const Endpoints *listening)
{
    datagrams_listen(&connections->datagrams, loop, listening);
    uv_timer_init(loop, &connections->linger_timer);
    uv_unref((uv_handle_t *)&connections->linger_timer);
    connections->linger_timer.data = connections;
}

void connections_stop(Connections *connections)
{
    datagrams_stop(&connections->datagrams);
    LIST_EACH (Connection, connection, &connections->lingering, in_lingering)
        if (connection->header)
            drop(connection);
}

void connections_free(Connections *connections)
{
    buffer_free(&connections->plain);
    buffer_free(&connections->wire);
}

void connections_accept(Connections *connections, uv_stream_t *listener)
{
    Connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->all = connections;
    uv_tcp_init(listener->loop, &connection->tcp);
    connection->handle.data = connection;
    Endpoint peer;
    if (uv_accept(listener, &connection->stream) != 0 || !get_peer(connection, &peer) ||
        uv_read_start(&connection->stream, on_alloc, on_read) != 0) {
        drop(connection);
        return;
    }
    uv_tcp_nodelay(&connection->tcp, true);
    connection->is_loopback = endpoint_is_loopback(&peer);
    if (proxies_include(connections->proxies, &peer)) {
        connection->header = alloc_zeroed(1, sizeof(ProxyHeader));
        start_lingering(connection);
    } else {
        open_session(connection, &peer,
                     connections->lan && networks_have_neighbour(connections->lan, &peer));
    }
}

void connections_adopt(void *connections, int socket, const PeerOrigin *origin)
{
    Connections *all = connections;
    Connection *connection = alloc_zeroed(1, sizeof *connection);
    *connection = (Connection){.all = all, .is_loopback = true, .has_spoken = true};
    uv_pipe_init(all->linger_timer.loop, &connection->pipe, false);
    connection->handle.data = connection;
    if (uv_pipe_open(&connection->pipe, socket) != 0) {
        close(socket);
        drop(connection);
        return;
    }
    connection_resume(connection);
    connection->session =
        hub_open(all->hub, connection, origin->address, origin->distance, platform_now_us());
}
