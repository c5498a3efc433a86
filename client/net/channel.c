#include "client/net/channel.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/problem.h"

enum {
    ATTEMPT_LIMIT_MS = 2500, /* how long one of a host's addresses may hold up the next */
    READ_BYTES = 64 * 1024,
};

struct Channel {
    const ChannelEvents *events; /* NULL once closed */
    void *owner;
    Address address;
    int holds; /* the timer, the look-up and the socket each keep the channel alive */
    uv_timer_t timer;
    uv_getaddrinfo_t lookup;
    struct addrinfo *addresses, *untried;
    uv_tcp_t socket;
    bool socket_open;
    uv_connect_t connecting;
    int error; /* of the last attempt */
    char input[READ_BYTES];
};

static void try_next_address(Channel *channel);

static void release(Channel *channel)
{
    if (--channel->holds > 0)
        return;
    uv_freeaddrinfo(channel->addresses);
    free(channel);
}

static void on_timer_closed(uv_handle_t *timer)
{
    release(timer->data);
}

static void on_socket_closed(uv_handle_t *socket)
{
    Channel *channel = socket->data;
    if (channel->events)
        try_next_address(channel);
    release(channel);
}

static void close_socket(Channel *channel)
{
    if (channel->socket_open)
        uv_close((uv_handle_t *)&channel->socket, on_socket_closed);
    channel->socket_open = false;
}

static void abandon_attempt(Channel *channel, int error)
{
    channel->error = error;
    uv_timer_stop(&channel->timer);
    close_socket(channel);
}

static void on_attempt_too_slow(uv_timer_t *timer)
{
    abandon_attempt(timer->data, UV_ETIMEDOUT);
}

static void on_allocate(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Channel *channel = socket->data;
    *buffer = uv_buf_init(channel->input, sizeof channel->input);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *buffer)
{
    Channel *channel = socket->data;
    if (length > 0) {
        channel->events->received(channel->owner, buffer->base, (size_t)length);
    } else if (length < 0) {
        uv_read_stop(socket);
        channel->events->lost(channel->owner, "The connection to the server was lost.");
    }
}

static void on_connect(uv_connect_t *request, int status)
{
    Channel *channel = request->handle->data;
    if (status == UV_ECANCELED)
        return;
    if (status < 0) {
        abandon_attempt(channel, status);
        return;
    }
    uv_timer_stop(&channel->timer);
    uv_tcp_nodelay(&channel->socket, true);
    uv_read_start(request->handle, on_allocate, on_read);
    channel->events->connected(channel->owner);
}

static void try_next_address(Channel *channel)
{
    const struct addrinfo *next = channel->untried;
    if (!next) {
        char endpoint[ENDPOINT_SIZE];
        address_write_endpoint(&channel->address, endpoint);
        Problem problem;
        problem_set(&problem, "Can't connect to %s: %s.", endpoint, uv_strerror(channel->error));
        channel->events->lost(channel->owner, problem.text);
        return;
    }
    channel->untried = next->ai_next;
    uv_tcp_init(channel->timer.loop, &channel->socket);
    channel->socket.data = channel;
    channel->socket_open = true;
    channel->holds++;
    int status = uv_tcp_connect(&channel->connecting, &channel->socket, next->ai_addr, on_connect);
    if (status < 0)
        abandon_attempt(channel, status);
    else if (channel->untried)
        uv_timer_start(&channel->timer, on_attempt_too_slow, ATTEMPT_LIMIT_MS, 0);
}

static void on_resolved(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses)
{
    Channel *channel = lookup->data;
    channel->addresses = channel->untried = addresses;
    channel->error = status;
    if (channel->events)
        try_next_address(channel);
    release(channel);
}

static void on_start(uv_timer_t *timer)
{
    Channel *channel = timer->data;
    char port[8];
    snprintf(port, sizeof port, "%d", channel->address.port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    channel->holds++;
    int status = uv_getaddrinfo(timer->loop, &channel->lookup, on_resolved, channel->address.host,
                                port, &hints);
    if (status < 0)
        on_resolved(&channel->lookup, status, NULL);
}

Channel *channel_open(uv_loop_t *loop, const Address *address, const ChannelEvents *events,
                      void *owner)
{
    Channel *channel = alloc_zeroed(1, sizeof *channel);
    channel->events = events;
    channel->owner = owner;
    channel->address = *address;
    channel->holds = 1;
    uv_timer_init(loop, &channel->timer);
    channel->timer.data = channel->lookup.data = channel;
    uv_timer_start(&channel->timer, on_start, 0, 0);
    return channel;
}

/* A failed write needs no handling here: the read side reports the loss. */
void channel_send(Channel *channel, Buffer *bytes)
{
    if (bytes->length == 0)
        return;
    uv_buf_t buffer = uv_buf_init(bytes->bytes, (unsigned)bytes->length);
    int sent = uv_try_write((uv_stream_t *)&channel->socket, &buffer, 1);
    if (sent > 0)
        buffer_drop_front(bytes, (size_t)sent);
}

void channel_close(Channel *channel)
{
    if (!channel)
        return;
    channel->events = NULL;
    close_socket(channel);
    uv_close((uv_handle_t *)&channel->timer, on_timer_closed);
}
