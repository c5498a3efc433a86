#include "server/net/listener.h"

#include <stdio.h>
#include <string.h>

enum { BACKLOG = 4096, HOST_SIZE = 256 };

static void on_connection(uv_stream_t *socket, int status)
{
    if (status == 0)
        connections_accept(socket->data, socket);
}

static int listen_at(Listener *listener, uv_loop_t *loop, Endpoint endpoint,
                     Connections *connections)
{
    if (listener->socket_count == MAX_LISTEN_ADDRESSES)
        return UV_EMFILE;
    uv_tcp_t *socket = &listener->sockets[listener->socket_count++];
    uv_tcp_init(loop, socket);
    socket->data = connections;
    int error = uv_tcp_bind(socket, &endpoint.any, 0);
    if (!error)
        error = uv_listen((uv_stream_t *)socket, BACKLOG, on_connection);
    if (!error && !listener->first.any.sa_family)
        error = uv_tcp_getsockname(socket, &listener->first.any, &(int){sizeof(Endpoint)});
    listener->beyond_loopback |= !error && !endpoint_is_loopback(&endpoint);
    return error;
}

/* A name may list addresses that this machine can't use, such as ::1 with IPv6 turned off. */
static int listen_on_host(Listener *listener, uv_loop_t *loop, const char *host, int port,
                          Connections *connections)
{
    uv_getaddrinfo_t lookup;
    int error = uv_getaddrinfo(loop, &lookup, NULL, host, NULL,
                               &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (error)
        return error;
    for (struct addrinfo *found = lookup.addrinfo; found; found = found->ai_next) {
        bool repeated = false;
        for (struct addrinfo *earlier = lookup.addrinfo; earlier != found;
             earlier = earlier->ai_next)
            repeated |= earlier->ai_addrlen == found->ai_addrlen &&
                        memcmp(earlier->ai_addr, found->ai_addr, found->ai_addrlen) == 0;
        Endpoint endpoint = {0};
        memcpy(&endpoint, found->ai_addr, found->ai_addrlen);
        bool bound = listener->first.any.sa_family;
        endpoint_set_port(&endpoint, bound ? endpoint_port(&listener->first) : port);
        if (!repeated &&
            (error = listen_at(listener, loop, endpoint, connections)) == UV_EADDRINUSE)
            break;
    }
    uv_freeaddrinfo(lookup.addrinfo);
    return error == UV_EADDRINUSE || !listener->first.any.sa_family ? error : 0;
}

bool listener_open(Listener *listener, uv_loop_t *loop, const char *host, int port,
                   Connections *connections, Problem *problem)
{
    bool any = strcmp(host, "any") == 0;
    size_t length = strlen(host);
    bool bracketed = length > 2 && host[0] == '[' && host[length - 1] == ']';
    char name[HOST_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length - 2 * bracketed, host + bracketed);
    int error = listen_on_host(listener, loop, any ? "::" : name, port, connections);
    if (any && error && error != UV_EADDRINUSE)
        error = listen_on_host(listener, loop, "0.0.0.0", port, connections);
    if (error == UV_EADDRINUSE)
        return problem_set(problem, "Port %d is already in use; choose another with --port.", port);
    return !error ||
           problem_set(problem, "Can't listen on %s, port %d: %s.", host, port, uv_strerror(error));
}

void listener_close(Listener *listener)
{
    while (listener->socket_count > 0)
        uv_close((uv_handle_t *)&listener->sockets[--listener->socket_count], NULL);
}
