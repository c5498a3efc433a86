#include "server/net/listener.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "protocol/host_port.h"

enum { BACKLOG = 4096, PORTS_TO_TRY = 100 };

static bool cannot_listen(const char *host, int port, const char *reason, Problem *problem)
{
    return problem_set(problem, "Can't listen on %s, port %d: %s.", host, port, reason);
}

static void add_once(Endpoints *wanted, const struct addrinfo *found)
{
    Endpoint endpoint = endpoint_of(found->ai_addr);
    for (int i = 0; i < wanted->count; i++)
        if (endpoint_same_host(&wanted->items[i], &endpoint))
            return;
    if (wanted->count < MAX_ENDPOINTS)
        wanted->items[wanted->count++] = endpoint;
}

static bool resolve(const char *host, int port, Endpoints *wanted, Problem *problem)
{
    size_t length = strlen(host);
    bool bracketed = length > 2 && host[0] == '[' && host[length - 1] == ']';
    char name[HOST_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length - 2 * bracketed, host + bracketed);
    struct addrinfo *all;
    int error = getaddrinfo(strcmp(host, "any") == 0 ? "::" : name, NULL,
                            &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &all);
    if (error)
        return cannot_listen(host, port, gai_strerror(error), problem);
    wanted->count = 0;
    for (const struct addrinfo *found = all; found; found = found->ai_next)
        add_once(wanted, found);
    freeaddrinfo(all);
    return true;
}

static void on_connection(uv_stream_t *socket, int status)
{
    if (status == 0)
        connections_accept(socket->data, socket);
}

static void on_closed(uv_handle_t *socket)
{
    free(socket);
}

static int listen_at(Listener *listener, uv_loop_t *loop, Endpoint endpoint, int port,
                     Connections *connections)
{
    Endpoints *bound = &listener->bound;
    endpoint_set_port(&endpoint, bound->count > 0 ? endpoint_port(&bound->items[0]) : port);
    uv_tcp_t *socket = listener->sockets[listener->socket_count++] =
        alloc_zeroed(1, sizeof *socket);
    uv_tcp_init(loop, socket);
    socket->data = connections;
    int error = uv_tcp_bind(socket, &endpoint.any, 0);
    if (!error)
        error = uv_listen((uv_stream_t *)socket, BACKLOG, on_connection);
    if (!error)
        error = uv_tcp_getsockname(socket, &endpoint.any, &(int){sizeof endpoint});
    if (!error)
        bound->items[bound->count++] = endpoint;
    return error;
}

bool listener_open(Listener *listener, uv_loop_t *loop, const char *host, int port,
                   bool takes_next_port, Connections *connections, Problem *problem)
{
    Endpoints wanted = {0};
    if (!resolve(host, port, &wanted, problem))
        return false;
    int error = UV_EADDRINUSE;
    int last = takes_next_port ? port + PORTS_TO_TRY - 1 : port;
    for (int tried = port; tried <= last && error == UV_EADDRINUSE; tried++) {
        listener_close(listener);
        listener->bound.count = error = 0;
        /* A name may list addresses that this machine can't use, such as ::1 with no IPv6. */
        for (int i = 0; i < wanted.count && error != UV_EADDRINUSE; i++)
            error = listen_at(listener, loop, wanted.items[i], tried, connections);
        if (error && error != UV_EADDRINUSE && strcmp(host, "any") == 0)
            error =
                listen_at(listener, loop, (Endpoint){.v4.sin_family = AF_INET}, tried, connections);
    }
    if (error == UV_EADDRINUSE)
        return problem_set(problem, "Port %d is already in use; choose another with --port.", port);
    return listener->bound.count > 0 || cannot_listen(host, port, uv_strerror(error), problem);
}

void listener_close(Listener *listener)
{
    while (listener->socket_count > 0)
        uv_close((uv_handle_t *)listener->sockets[--listener->socket_count], on_closed);
}
