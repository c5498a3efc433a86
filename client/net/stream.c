#include "client/net/stream.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/problem.h"

enum {
    ATTEMPT_LIMIT_MS = 2500, /* how long one of a host's addresses may hold up the next */
    READ_BYTES = 64 * 1024,
};

struct Stream {
    const StreamEvents *events; /* NULL once closed */
    void *owner;
    Address address;
    int references; /* the timer, the look-up and the socket each keep the stream alive */
    uv_timer_t timer;
    uv_getaddrinfo_t lookup;
    struct addrinfo *addresses, *untried;
    union {
        uv_tcp_t socket;
        uv_pipe_t pipe;
    };
    bool socket_open;
    uv_connect_t connecting;
    int error; /* of the last attempt */
    char input[READ_BYTES];
};

static void try_next_address(Stream *stream);

static void release(Stream *stream)
{
    if (--stream->references > 0)
        return;
    uv_freeaddrinfo(stream->addresses);
    free(stream);
}

static void on_timer_closed(uv_handle_t *timer)
{
    release(timer->data);
}

static void on_socket_closed(uv_handle_t *socket)
{
    Stream *stream = socket->data;
    if (stream->events)
        try_next_address(stream);
    release(stream);
}

static void close_socket(Stream *stream)
{
    if (stream->socket_open)
        uv_close((uv_handle_t *)&stream->socket, on_socket_closed);
    stream->socket_open = false;
}

static void abandon_attempt(Stream *stream, int error)
{
    stream->error = error;
    uv_timer_stop(&stream->timer);
    close_socket(stream);
}

static void on_attempt_too_slow(uv_timer_t *timer)
{
    abandon_attempt(timer->data, UV_ETIMEDOUT);
}

static void on_allocate(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Stream *stream = socket->data;
    *buffer = uv_buf_init(stream->input, sizeof stream->input);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *buffer)
{
    Stream *stream = socket->data;
    if (length > 0) {
        stream->events->received(stream->owner, buffer->base, (size_t)length);
    } else if (length < 0) {
        uv_read_stop(socket);
        stream->events->lost(stream->owner, "The connection to the server was lost.");
    }
}

static void on_connect(uv_connect_t *request, int status)
{
    Stream *stream = request->handle->data;
    if (status == UV_ECANCELED)
        return;
    if (status < 0) {
        abandon_attempt(stream, status);
        return;
    }
    uv_timer_stop(&stream->timer);
    uv_tcp_nodelay(&stream->socket, true);
    uv_read_start(request->handle, on_allocate, on_read);
    stream->events->connected(stream->owner);
}

static void try_next_address(Stream *stream)
{
    const struct addrinfo *next = stream->untried;
    if (!next) {
        Phrase why =
            phrase_format("Can't connect to %s: %s.", address_endpoint(&stream->address).text,
                          uv_strerror(stream->error));
        stream->events->lost(stream->owner, why.text);
        return;
    }
    stream->untried = next->ai_next;
    uv_tcp_init(stream->timer.loop, &stream->socket);
    stream->socket.data = stream;
    stream->socket_open = true;
    stream->references++;
    int status = uv_tcp_connect(&stream->connecting, &stream->socket, next->ai_addr, on_connect);
    if (status < 0)
        abandon_attempt(stream, status);
    else if (stream->untried)
        uv_timer_start(&stream->timer, on_attempt_too_slow, ATTEMPT_LIMIT_MS, 0);
}

static void on_resolved(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses)
{
    Stream *stream = lookup->data;
    stream->addresses = stream->untried = addresses;
    stream->error = status;
    if (stream->events)
        try_next_address(stream);
    release(stream);
}

static void on_start(uv_timer_t *timer)
{
    Stream *stream = timer->data;
    Phrase port = phrase_format("%d", stream->address.port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    stream->references++;
    int status = uv_getaddrinfo(timer->loop, &stream->lookup, on_resolved, stream->address.host,
                                port.text, &hints);
    if (status < 0)
        on_resolved(&stream->lookup, status, NULL);
}

Stream *stream_open(uv_loop_t *loop, const Address *address, const StreamEvents *events,
                    void *owner)
{
    Stream *stream = alloc_zeroed(1, sizeof *stream);
    stream->events = events;
    stream->owner = owner;
    stream->address = *address;
    stream->references = 1;
    uv_timer_init(loop, &stream->timer);
    stream->timer.data = stream->lookup.data = stream;
    uv_timer_start(&stream->timer, on_start, 0, 0);
    return stream;
}

static void on_adopted(uv_timer_t *timer)
{
    Stream *stream = timer->data;
    if (stream->error || uv_read_start((uv_stream_t *)&stream->pipe, on_allocate, on_read) < 0)
        stream->events->lost(stream->owner, "The server does not answer.");
    else
        stream->events->connected(stream->owner);
}

Stream *stream_adopt(uv_loop_t *loop, int socket, const StreamEvents *events, void *owner)
{
    Stream *stream = stream_open(loop, &(Address){0}, events, owner);
    uv_pipe_init(loop, &stream->pipe, false);
    stream->pipe.data = stream;
    stream->socket_open = true;
    stream->references++;
    stream->error = socket < 0 ? UV_EBADF : uv_pipe_open(&stream->pipe, socket);
    uv_timer_start(&stream->timer, on_adopted, 0, 0); /* in place of the look-up */
    return stream;
}

/* A failed write needs no handling here: the read side reports the loss. */
void stream_send(Stream *stream, Buffer *bytes)
{
    if (bytes->length == 0)
        return;
    uv_buf_t buffer = uv_buf_init(bytes->bytes, (unsigned)bytes->length);
    int sent = uv_try_write((uv_stream_t *)&stream->socket, &buffer, 1);
    if (sent > 0)
        buffer_drop_front(bytes, (size_t)sent);
}

bool stream_is_loopback(const Stream *stream)
{
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } peer = {0};
    if (uv_tcp_getpeername(&stream->socket, &peer.any, &(int){sizeof peer}) < 0)
        return false;
    if (peer.any.sa_family == AF_INET)
        return ntohl(peer.four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    const struct in6_addr *six = &peer.six.sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(six) ||
           (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == IN_LOOPBACKNET);
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    stream->events = NULL;
    close_socket(stream);
    uv_close((uv_handle_t *)&stream->timer, on_timer_closed);
}
