#include "server/net/connections.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "server/net/clock.h"
#include "server/net/endpoint.h"

enum { LINGER_MS = 2000 };

/* Made only for a peer whose socket is full. */
typedef struct {
    uv_write_t request;
    Buffer writing; /* lent to libuv until the request completes */
    Buffer waiting;
} Backlog;

struct Connection {
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
    };
    Connections *all;
    Session *session; /* NULL once the hub has been told of the end */
    Backlog *backlog;
    bool lingering, peer_finished;
    uint64_t linger_until_ms;
    ListLink in_lingering;
};

static void tell_hub_of_end(Connection *connection)
{
    Session *session = connection->session;
    connection->session = NULL;
    if (session)
        hub_closed(session, clock_now_us());
}

static void on_closed(uv_handle_t *handle)
{
    tell_hub_of_end(handle->data);
    free(handle->data);
}

static void drop(Connection *connection)
{
    if (uv_is_closing(&connection->handle))
        return;
    if (connection->lingering)
        list_remove(&connection->all->lingering, &connection->in_lingering);
    uv_close(&connection->handle, on_closed);
}

/* Closing with unread input would send a reset, which can destroy the goodbye. So only our side
 * is shut, and the socket stays until the peer has shut its own. */
static void finish_writing(Connection *connection)
{
    uv_os_fd_t socket;
    if (connection->peer_finished || uv_fileno(&connection->handle, &socket) != 0 ||
        shutdown(socket, SHUT_WR) != 0)
        drop(connection);
}

static void write_backlog(Connection *connection);

static void free_backlog(Connection *connection)
{
    buffer_free(&connection->backlog->writing);
    buffer_free(&connection->backlog->waiting);
    free(connection->backlog);
    connection->backlog = NULL;
}

static void on_written(uv_write_t *request, int status)
{
    Connection *connection = request->handle->data;
    bool usable = status == 0 && !uv_is_closing(&connection->handle);
    if (usable && connection->backlog->waiting.length > 0) {
        write_backlog(connection);
        return;
    }
    free_backlog(connection);
    if (!usable)
        drop(connection);
    else if (connection->lingering)
        finish_writing(connection);
}

static void write_backlog(Connection *connection)
{
    Backlog *backlog = connection->backlog;
    buffer_free(&backlog->writing);
    backlog->writing = backlog->waiting;
    backlog->waiting = (Buffer){0};
    uv_buf_t bytes = {.base = backlog->writing.bytes, .len = backlog->writing.length};
    if (uv_write(&backlog->request, &connection->stream, &bytes, 1, on_written) != 0) {
        free_backlog(connection);
        drop(connection);
    }
}

size_t connection_send(void *link, const char *bytes, size_t length)
{
    Connection *connection = link;
    if (uv_is_closing(&connection->handle))
        return 0;
    if (connection->backlog) {
        buffer_append(&connection->backlog->waiting, bytes, length);
        return connection->backlog->waiting.length +
               uv_stream_get_write_queue_size(&connection->stream);
    }
    union { /* libuv only reads the bytes, but its type has no const */
        const char *given;
        char *base;
    } line = {bytes};
    int sent = uv_try_write(&connection->stream, &(uv_buf_t){.base = line.base, .len = length}, 1);
    if (sent < 0 && sent != UV_EAGAIN) {
        drop(connection);
        return 0;
    }
    size_t rest = length - (size_t)max_int(sent, 0);
    if (rest > 0) {
        connection->backlog = alloc_zeroed(1, sizeof(Backlog));
        buffer_append(&connection->backlog->waiting, bytes + length - rest, rest);
        write_backlog(connection);
    }
    return rest;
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

void connection_close(void *link)
{
    Connection *connection = link;
    Connections *all = connection->all;
    if (connection->lingering || uv_is_closing(&connection->handle))
        return;
    connection->lingering = true;
    connection->linger_until_ms = uv_now(connection->handle.loop) + LINGER_MS;
    list_append(&all->lingering, &connection->in_lingering, connection);
    if (!connection->backlog)
        finish_writing(connection);
    end_lingering(&all->linger_timer);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Connections *all = ((Connection *)handle->data)->all;
    *buffer = (uv_buf_t){.base = all->read_buffer, .len = sizeof all->read_buffer};
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    Connection *connection = stream->data;
    if (length > 0 && !connection->lingering)
        hub_receive(connection->session, buffer->base, (size_t)length, clock_now_us());
    if (length >= 0)
        return;
    connection->peer_finished = true;
    if (length == UV_EOF && hub_owes_answer(connection->session))
        return;
    tell_hub_of_end(connection);
    if (length == UV_EOF && connection->backlog)
        connection_close(connection);
    else
        drop(connection);
}

void connections_init(Connections *connections, uv_loop_t *loop, Hub *hub, int max_lingering)
{
    connections->hub = hub;
    connections->max_lingering = max_lingering;
    uv_timer_init(loop, &connections->linger_timer);
    uv_unref((uv_handle_t *)&connections->linger_timer);
    connections->linger_timer.data = connections;
}

void connections_accept(Connections *connections, uv_stream_t *listener)
{
    Connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->all = connections;
    uv_tcp_init(listener->loop, &connection->tcp);
    connection->handle.data = connection;
    Endpoint peer;
    if (uv_accept(listener, &connection->stream) != 0 ||
        uv_tcp_getpeername(&connection->tcp, &peer.any, &(int){sizeof peer}) != 0 ||
        uv_read_start(&connection->stream, lend_buffer, on_read) != 0) {
        drop(connection);
        return;
    }
    uv_tcp_nodelay(&connection->tcp, true);
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_limit_group(&peer, address);
    connection->session = hub_open(connections->hub, connection, address, clock_now_us());
}
