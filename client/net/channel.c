#include "client/net/channel.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/files/disk_queue.h"
#include "client/files/state_folder.h"
#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/system/endpoint.h"
#include "protocol/tls.h"

#define SILENT "The server does not answer."

enum {
    ATTEMPT_LIMIT_MS = 2500, /* how long one of a host's addresses may hold up the next */
    READ_BYTES = 64 * 1024,
};

typedef enum {
    CHANNEL_DIALING,
    CHANNEL_AWAITING_REPLY, /* the server has yet to send a byte */
    CHANNEL_SHAKING_HANDS,
    CHANNEL_CHECKING, /* the handshake waits until the pin has been checked */
    CHANNEL_OPEN,
    CHANNEL_ENDED, /* lost or closed */
} ChannelStage;

struct Channel {
    ChannelStage stage;
    const ChannelEvents *events;
    void *owner;
    Address address;
    char route[ROUTE_SIZE], pin[PIN_SIZE];
    bool remembers;
    int references; /* each timer, the look-up, each socket and the disk's job keep it alive */
    uv_timer_t timer, limit;
    uv_getaddrinfo_t lookup;
    struct addrinfo *addresses, *untried;
    union uv_any_handle socket;
    bool has_socket;
    uv_connect_t connecting;
    int error; /* of the last attempt */
    TlsContext *context;
    Tls *tls; /* NULL for a guest */
    DatagramKeys keys;
    uv_udp_t udp;
    Endpoint server, source;
    bool is_reset;
    /* Closing it would end the server's session, so that waits until the server has left it. */
    Channel *replaced;
    Problem refusal;
    Buffer wire, plain;
    char input[READ_BYTES];
};

static int (*dial_own_server)(void);

static void try_next_address(Channel *channel);

static void release(Channel *channel)
{
    if (--channel->references > 0)
        return;
    uv_freeaddrinfo(channel->addresses);
    tls_free(channel->tls);
    tls_context_free(channel->context);
    buffer_free(&channel->wire);
    buffer_free(&channel->plain);
    free(channel);
}

static void lose(Channel *channel, const char *sentence)
{
    if (channel->stage == CHANNEL_ENDED)
        return;
    channel->stage = CHANNEL_ENDED;
    channel->events->lost(channel->owner, sentence);
}

/* The sentence names the server's endpoint between its two parts. */
static void blame(Channel *channel, const char *before, const char *what_it_did)
{
    Phrase endpoint = address_endpoint(&channel->address);
    lose(channel, phrase_format("%s%s %s", before, endpoint.text, what_it_did).text);
}

/* Sends what the socket takes now. A failed write needs no handling: the reading reports the loss.
 */
static void write_out(Channel *channel, Buffer *bytes)
{
    uv_buf_t buffer = uv_buf_init(bytes->bytes, (unsigned)bytes->length);
    int sent = bytes->length > 0 ? uv_try_write(&channel->socket.stream, &buffer, 1) : 0;
    buffer_drop_front(bytes, (size_t)max_int(sent, 0));
}

static void pass_on(Channel *channel)
{
    if (channel->stage != CHANNEL_ENDED && channel->stage != CHANNEL_CHECKING)
        write_out(channel, &channel->wire);
    if (channel->stage == CHANNEL_OPEN && channel->plain.length > 0) {
        if (channel->replaced)
            uv_timer_stop(&channel->limit);
        channel_close(channel->replaced);
        channel->replaced = NULL;
        channel->events->received(channel->owner, channel->plain.bytes, channel->plain.length);
        buffer_clear(&channel->plain);
    }
}

static void on_allocate(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    *buffer = uv_buf_init(((Channel *)socket->data)->input, READ_BYTES);
}

static void on_datagram(uv_udp_t *udp, ssize_t length, const uv_buf_t *buffer,
                        const struct sockaddr *sender, unsigned flags)
{
    (void)sender, (void)flags;
    Channel *channel = udp->data;
    if (length > 0)
        channel->events->datagram(channel->owner, buffer->base, (size_t)length);
}

/* The UDP socket is bound to no address, so it follows this machine to a new one. If that fails, no
 * datagram gets through, as on a network that blocks them. */
static void trust(Channel *channel)
{
    channel->stage = CHANNEL_OPEN;
    Endpoint anywhere = {.v6.sin6_family = channel->server.any.sa_family};
    if (channel->tls && channel->events->datagram &&
        uv_udp_bind(&channel->udp, &anywhere.any, 0) == 0)
        uv_udp_recv_start(&channel->udp, on_allocate, on_datagram);
    channel->events->connected(channel->owner, channel->pin);
    pass_on(channel);
}

static void consult_pins(void *job)
{
    Channel *channel = *(Channel **)job;
    state_check_pin(&channel->address, channel->pin, &channel->refusal);
}

static void on_pins_consulted(void *job)
{
    Channel *channel = *(Channel **)job;
    if (channel->stage == CHANNEL_CHECKING && channel->refusal.text[0])
        lose(channel, channel->refusal.text);
    else if (channel->stage == CHANNEL_CHECKING)
        trust(channel);
    release(channel);
}

/* A pin in the address decides at once, and the disk is then only told of it. */
static void check_server(Channel *channel)
{
    const char *expected = channel->address.pin;
    bool remembers = channel->remembers && !endpoint_is_loopback(&channel->server);
    tls_server_pin(channel->tls, channel->pin);
    channel->keys = tls_datagram_keys(channel->tls);
    if (expected[0] && strcmp(expected, channel->pin) != 0) {
        blame(channel, "The server at ",
              "has another pin, so it may be an impostor, and nothing was sent to it. Ask its host "
              "for a new invite.");
        return;
    }
    channel->stage = CHANNEL_CHECKING;
    if (expected[0] || !remembers)
        trust(channel);
    if (remembers) {
        channel->references++;
        disk_queue_add(channel->timer.loop, consult_pins, on_pins_consulted, &channel,
                       sizeof(Channel *));
    }
}

static void decrypt(Channel *channel, const char *bytes, size_t length)
{
    if (channel->stage == CHANNEL_AWAITING_REPLY)
        channel->stage = CHANNEL_SHAKING_HANDS;
    TlsStatus status = tls_receive(channel->tls, bytes, length, &channel->plain, &channel->wire);
    if (channel->stage == CHANNEL_SHAKING_HANDS && tls_is_ready(channel->tls))
        check_server(channel);
    pass_on(channel);
    if (status != TLS_OPEN && channel->stage == CHANNEL_SHAKING_HANDS)
        blame(channel, "", "is not a pacmates server: it does not speak TLS 1.3.");
    else if (status != TLS_OPEN)
        lose(channel, CHANNEL_LOST);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *buffer)
{
    Channel *channel = socket->data;
    if (length < 0)
        uv_read_stop(socket);
    if (length == 0 || channel->stage == CHANNEL_ENDED)
        return;
    channel->is_reset =
        length < 0 && length != UV_EOF && channel->tls && channel->stage == CHANNEL_OPEN;
    if (length < 0 && channel->stage < CHANNEL_CHECKING)
        blame(channel, "",
              "hung up before it said who it is. It may be full, have too many connections from "
              "you, or be a proxy whose servers are down: try again shortly.");
    else if (length < 0)
        lose(channel, CHANNEL_LOST);
    else if (!channel->tls)
        channel->events->received(channel->owner, buffer->base, (size_t)length);
    /* Release 1.0.0 takes the handshake for a bad line, and says so in plain JSON. */
    else if (channel->stage == CHANNEL_AWAITING_REPLY && buffer->base[0] == '{')
        blame(channel, "",
              "does not encrypt, so nothing was sent to it. It seems to run pacmates 1.0.0: ask "
              "its host to upgrade.");
    else
        decrypt(channel, buffer->base, (size_t)length);
}

static void on_handle_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static void on_socket_closed(uv_handle_t *socket)
{
    try_next_address(socket->data);
    release(socket->data);
}

static void own_socket(Channel *channel)
{
    channel->socket.handle.data = channel;
    channel->has_socket = true;
    channel->references++;
}

static void close_socket(Channel *channel, int error)
{
    channel->error = error;
    uv_timer_stop(&channel->timer);
    if (channel->has_socket)
        uv_close(&channel->socket.handle, on_socket_closed);
    channel->has_socket = false;
}

static void on_attempt_too_slow(uv_timer_t *timer)
{
    close_socket(timer->data, UV_ETIMEDOUT);
}

static void on_connect(uv_connect_t *request, int status)
{
    Channel *channel = request->handle->data;
    if (status == UV_ECANCELED)
        return;
    if (status < 0) {
        close_socket(channel, status);
        return;
    }
    uv_timer_stop(&channel->timer);
    uv_tcp_nodelay(&channel->socket.tcp, true);
    uv_read_start(request->handle, on_allocate, on_read);
    channel->stage = CHANNEL_AWAITING_REPLY;
    channel->context = tls_client_context();
    channel->tls = tls_connect(channel->context, channel->route, &channel->wire);
    write_out(channel, &channel->wire);
}

/* Connecting a UDP socket sends nothing, but has the system choose a route. */
static Endpoint source_for(const Endpoint *server)
{
    Endpoint source = {0};
    bool is_v4 = server->any.sa_family == AF_INET;
    int probe = socket(server->any.sa_family, SOCK_DGRAM, 0);
    if (probe < 0)
        return source;
    if (connect(probe, &server->any, is_v4 ? sizeof server->v4 : sizeof server->v6) == 0)
        getsockname(probe, &source.any, &(socklen_t){sizeof source});
    close(probe);
    return source;
}

static void try_next_address(Channel *channel)
{
    const struct addrinfo *next = channel->untried;
    if (channel->stage == CHANNEL_ENDED)
        return;
    if (!next) {
        lose(channel,
             phrase_format("Can't connect to %s: %s.", address_endpoint(&channel->address).text,
                           uv_strerror(channel->error))
                 .text);
        return;
    }
    channel->untried = next->ai_next;
    channel->server = endpoint_of(next->ai_addr);
    channel->source = source_for(&channel->server);
    uv_tcp_init(channel->timer.loop, &channel->socket.tcp);
    own_socket(channel);
    int status =
        uv_tcp_connect(&channel->connecting, &channel->socket.tcp, next->ai_addr, on_connect);
    if (status < 0)
        close_socket(channel, status);
    else if (channel->untried)
        uv_timer_start(&channel->timer, on_attempt_too_slow, ATTEMPT_LIMIT_MS, 0);
}

static void on_resolved(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses)
{
    Channel *channel = lookup->data;
    channel->addresses = channel->untried = addresses;
    channel->error = status;
    try_next_address(channel);
    release(channel);
}

static void look_up_host(uv_timer_t *timer)
{
    Channel *channel = timer->data;
    Phrase port = phrase_format("%d", channel->address.port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    channel->references++;
    int status = uv_getaddrinfo(timer->loop, &channel->lookup, on_resolved, channel->address.host,
                                port.text, &hints);
    if (status < 0)
        on_resolved(&channel->lookup, status, NULL);
}

static void adopt_socket(uv_timer_t *timer)
{
    Channel *channel = timer->data;
    int socket = dial_own_server();
    uv_pipe_init(timer->loop, &channel->socket.pipe, false);
    own_socket(channel);
    if (socket < 0 || uv_pipe_open(&channel->socket.pipe, socket) < 0 ||
        uv_read_start(&channel->socket.stream, on_allocate, on_read) < 0)
        lose(channel, SILENT);
    else
        trust(channel);
}

void channel_dial_with(int (*dial)(void))
{
    dial_own_server = dial;
}

Channel *channel_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                      const ChannelEvents *events, void *owner)
{
    Channel *channel = alloc_zeroed(1, sizeof *channel);
    channel->events = events;
    channel->owner = owner;
    channel->address = *address;
    channel->remembers = remembers;
    TEXT_COPY(channel->route, route);
    uv_timer_init(loop, &channel->timer);
    uv_timer_init(loop, &channel->limit);
    uv_udp_init(loop, &channel->udp);
    channel->references = 3;
    channel->udp.data = channel->timer.data = channel->limit.data = channel->lookup.data = channel;
    uv_timer_start(&channel->timer, dial_own_server ? adopt_socket : look_up_host, 0, 0);
    return channel;
}

Channel *channel_open_again(const Channel *channel, const ChannelEvents *events)
{
    Address address = channel->address;
    TEXT_COPY(address.pin, channel->pin);
    return channel_open(channel->timer.loop, &address, channel->route, false, events,
                        channel->owner);
}

void channel_replace(Channel *old, Channel *successor)
{
    old->stage = CHANNEL_ENDED;
    successor->replaced = old;
    successor->events = old->events;
}

static void on_limit(uv_timer_t *timer)
{
    lose(timer->data, SILENT);
}

void channel_limit(Channel *channel, int limit_ms)
{
    uv_timer_start(&channel->limit, on_limit, (uint64_t)limit_ms, 0);
}

bool channel_send(Channel *channel, Buffer *bytes)
{
    if (channel->stage != CHANNEL_OPEN)
        return channel->is_reset && bytes->length > 0;
    write_out(channel, channel->tls ? &channel->wire : bytes);
    if (!channel->tls || channel->wire.length > 0 || bytes->length == 0)
        return false;
    tls_send(channel->tls, bytes->bytes, bytes->length, &channel->wire);
    write_out(channel, &channel->wire);
    return true;
}

void channel_send_datagram(void *self, const char *bytes, size_t length)
{
    Channel *channel = self;
    uv_udp_try_send(&channel->udp, &(uv_buf_t){.base = without_const(bytes), .len = length}, 1,
                    &channel->server.any);
}

const DatagramKeys *channel_keys(const Channel *channel)
{
    return channel->tls ? &channel->keys : NULL;
}

bool channel_is_reset(const Channel *channel)
{
    return channel->is_reset;
}

bool channel_has_moved(const Channel *channel)
{
    Endpoint source = source_for(&channel->server);
    return channel->source.any.sa_family != AF_UNSPEC &&
           !endpoint_same_host(&source, &channel->source);
}

void channel_close(Channel *channel)
{
    for (; channel; channel = channel->replaced) {
        channel->stage = CHANNEL_ENDED;
        close_socket(channel, UV_ECANCELED);
        uv_close((uv_handle_t *)&channel->udp, on_handle_closed);
        uv_close((uv_handle_t *)&channel->timer, on_handle_closed);
        uv_close((uv_handle_t *)&channel->limit, on_handle_closed);
    }
}
