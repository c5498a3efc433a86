#include "client/net/datagram_socket.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/moment.h"
#include "common/base/numbers.h"
#include "common/system/endpoint.h"

struct DatagramSocket {
    uv_udp_t udp;
    uv_timer_t timer;
    int open_handles;
    Endpoint server;
    Asker asker;
    void (*deliver)(void *owner, const char *bytes, size_t length);
    void *owner;
    char input[MAX_DATAGRAM_BYTES + 1];
};

static int64_t now_ms(const DatagramSocket *socket)
{
    return (int64_t)uv_now(socket->timer.loop);
}

static void send_datagram(void *context, const char *bytes, size_t length)
{
    DatagramSocket *socket = context;
    uv_udp_try_send(&socket->udp, &(uv_buf_t){.base = without_const(bytes), .len = length}, 1,
                    &socket->server.any);
}

static void advance(uv_timer_t *timer)
{
    DatagramSocket *socket = timer->data;
    int64_t next_ms = asker_advance(&socket->asker, now_ms(socket));
    if (next_ms != NEVER_MS)
        uv_timer_start(timer, advance, (uint64_t)max_int64(next_ms - now_ms(socket), 1), 0);
}

/* The owner may close the socket on what it is given. */
static void pass_on(DatagramSocket *socket, Line fresh)
{
    if (fresh.length > 0)
        socket->deliver(socket->owner, fresh.text, fresh.length);
    if (!uv_is_closing((uv_handle_t *)&socket->udp))
        advance(&socket->timer);
}

static void on_allocate(uv_handle_t *udp, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    DatagramSocket *socket = udp->data;
    *buffer = uv_buf_init(socket->input, sizeof socket->input);
}

/* Only the server can seal a datagram, so its sender's address does not matter. */
static void on_datagram(uv_udp_t *udp, ssize_t length, const uv_buf_t *buffer,
                        const struct sockaddr *sender, unsigned flags)
{
    (void)sender, (void)flags;
    DatagramSocket *socket = udp->data;
    if (length > 0)
        pass_on(socket,
                asker_take_datagram(&socket->asker, buffer->base, (size_t)length, now_ms(socket)));
}

DatagramSocket *datagram_socket_open(const uv_tcp_t *connection, const Tls *tls,
                                     void (*deliver)(void *owner, const char *bytes, size_t length),
                                     void *owner)
{
    DatagramSocket *socket = alloc_zeroed(1, sizeof *socket);
    socket->asker =
        (Asker){.repeater.keys = tls_datagram_keys(tls), .sink = {send_datagram, socket}};
    socket->deliver = deliver;
    socket->owner = owner;
    uv_udp_init(connection->loop, &socket->udp);
    uv_timer_init(connection->loop, &socket->timer);
    socket->open_handles = 2;
    socket->udp.data = socket->timer.data = socket;
    /* If a step fails, no datagram gets through, as on a network that blocks them. */
    uv_tcp_getpeername(connection, &socket->server.any, &(int){sizeof socket->server});
    Endpoint anywhere = {.v6.sin6_family = socket->server.any.sa_family};
    if (uv_udp_bind(&socket->udp, &anywhere.any, 0) == 0)
        uv_udp_recv_start(&socket->udp, on_allocate, on_datagram);
    return socket;
}

void datagram_socket_note_sent(DatagramSocket *socket, Line bytes, bool is_urgent)
{
    asker_note_sent(&socket->asker, bytes, is_urgent, now_ms(socket));
    advance(&socket->timer);
}

void datagram_socket_take_tls(DatagramSocket *socket, Line bytes)
{
    pass_on(socket, asker_take_tls(&socket->asker, bytes, now_ms(socket)));
}

void datagram_socket_flush(DatagramSocket *socket)
{
    Asker *asker = &socket->asker;
    if (asker->repeater.unacked.length > 0)
        repeater_send(&asker->repeater, (Datagram){0}, SIZE_MAX, asker->sink, now_ms(socket));
}

Health datagram_socket_health(const DatagramSocket *socket)
{
    return asker_health(&socket->asker, now_ms(socket));
}

static void on_closed(uv_handle_t *handle)
{
    DatagramSocket *socket = handle->data;
    if (--socket->open_handles > 0)
        return;
    repeater_free(&socket->asker.repeater);
    free(socket);
}

void datagram_socket_close(DatagramSocket *socket)
{
    if (!socket)
        return;
    datagram_socket_flush(socket);
    uv_close((uv_handle_t *)&socket->udp, on_closed);
    uv_close((uv_handle_t *)&socket->timer, on_closed);
}
