#include "server/net/announcer.h"

#include <stdlib.h>

#include "common/base/text.h"

#define SEARCH_RATE ((Rate){.burst = 10, .refill_ms = 200})

static void on_alloc(uv_handle_t *socket, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    *buffer = uv_buf_init(((Announcer *)socket->data)->datagram, LAN_DATAGRAM_BYTES);
}

static void answer(Announcer *announcer, const Endpoint *asker)
{
    LanAnswer games = announcer->answer;
    games.rooms = hub_list_rooms(announcer->hub);
    if (games.rooms.count > 0) {
        Buffer out = {0};
        lan_write_answer(games, &out);
        uv_udp_try_send(&announcer->socket, &(uv_buf_t){.base = out.bytes, .len = out.length}, 1,
                        &asker->any);
        buffer_free(&out);
    }
    free(games.rooms.rooms);
}

static void on_search(uv_udp_t *socket, ssize_t length, const uv_buf_t *buffer,
                      const struct sockaddr *sender, unsigned flags)
{
    Announcer *announcer = socket->data;
    if (length <= 0 || flags & UV_UDP_PARTIAL)
        return;
    buffer->base[length] = '\0';
    Endpoint asker = endpoint_of(sender);
    RateLimiter *limiter = &announcer->limiters[ntohl(asker.v4.sin_addr.s_addr) & UINT8_MAX];
    if (networks_have_neighbour(announcer->networks, &asker) &&
        rate_limiter_take(limiter, SEARCH_RATE, (int64_t)uv_now(socket->loop)) &&
        lan_read_search(buffer->base, (size_t)length))
        answer(announcer, &asker);
}

/* Every server on this machine shares the port, and each gets its own copy of a search. It binds
 * the group's address, or it would take the datagrams of a game on that port. */
static bool open_socket(Announcer *announcer)
{
    uv_udp_t *socket = &announcer->socket;
    Endpoint group;
    uv_ip4_addr(LAN_GROUP, LAN_PORT, &group.v4);
    return uv_is_active((uv_handle_t *)socket) ||
           (uv_udp_bind(socket, &group.any, UV_UDP_REUSEADDR) == 0 &&
            uv_udp_set_ttl(socket, 1) == 0 && uv_udp_recv_start(socket, on_alloc, on_search) == 0);
}

/* Joining the group where it was joined before fails, and does no harm. */
void announcer_join_networks(Announcer *announcer)
{
    for (int i = 0; announcer->hub && i < announcer->networks->count; i++) {
        const Network *network = &announcer->networks->items[i];
        if (!network->is_vpn && network->own.any.sa_family == AF_INET && open_socket(announcer))
            uv_udp_set_membership(&announcer->socket, LAN_GROUP, endpoint_host(&network->own).text,
                                  UV_JOIN_GROUP);
    }
}

void announcer_start(Announcer *announcer, uv_loop_t *loop, const Hub *hub,
                     const Networks *networks, int port, const char *pin, bool needs_knock)
{
    announcer->hub = hub;
    announcer->networks = networks;
    announcer->answer.port = port;
    announcer->answer.needs_knock = needs_knock;
    TEXT_COPY(announcer->answer.pin, pin);
    uv_udp_init(loop, &announcer->socket);
    announcer->socket.data = announcer;
    uv_unref((uv_handle_t *)&announcer->socket);
    announcer_join_networks(announcer);
}

void announcer_stop(Announcer *announcer)
{
    if (announcer->hub)
        uv_udp_recv_stop(&announcer->socket);
}
