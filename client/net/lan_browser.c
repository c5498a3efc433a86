#include "client/net/lan_browser.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "protocol/lan.h"

enum {
    SEARCH_EVERY_MS = 1000,
    FORGET_AFTER_MS = 4500, /* Wi-Fi loses multicast often */
    MAX_GAMES_OF_HOST = MAX_NEARBY_GAMES / 4,
};

struct LanBrowser {
    uv_udp_t socket;
    uv_timer_t timer;
    NearbyGame games[MAX_NEARBY_GAMES];
    int count;
    Buffer search;
    char datagram[LAN_DATAGRAM_BYTES + 1];
};

/* A server that shares two networks with us answers from two addresses. The first one stays for
 * as long as it answers. */
static void note_game(LanBrowser *browser, const NearbyGame *game)
{
    const Address *address = &game->address;
    int of_host = 0;
    for (NearbyGame *known = browser->games; known < browser->games + browser->count; known++) {
        bool same_host = strcmp(known->address.host, address->host) == 0;
        of_host += same_host;
        if (known->address.port == address->port && strcmp(known->address.pin, address->pin) == 0 &&
            strcmp(known->room.name, game->room.name) == 0) {
            if (same_host)
                *known = *game;
            return;
        }
    }
    if (browser->count < MAX_NEARBY_GAMES && of_host < MAX_GAMES_OF_HOST)
        browser->games[browser->count++] = *game;
}

static void forget_silent_games(LanBrowser *browser, uint64_t now_ms)
{
    int kept = 0;
    for (int i = 0; i < browser->count; i++)
        if (now_ms - browser->games[i].heard_ms < FORGET_AFTER_MS)
            browser->games[kept++] = browser->games[i];
    browser->count = kept;
}

static void lend_datagram(uv_handle_t *socket, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    *buffer = uv_buf_init(((LanBrowser *)socket->data)->datagram, LAN_DATAGRAM_BYTES);
}

static void on_answer(uv_udp_t *socket, ssize_t length, const uv_buf_t *buffer,
                      const struct sockaddr *sender, unsigned flags)
{
    LanBrowser *browser = socket->data;
    if (length <= 0 || flags & UV_UDP_PARTIAL)
        return;
    buffer->base[length] = '\0';
    LanAnswer answer;
    if (lan_read_answer(buffer->base, (size_t)length, &answer)) {
        NearbyGame game = {.address.port = answer.port,
                           .needs_knock = answer.needs_knock,
                           .heard_ms = uv_now(socket->loop)};
        uv_ip_name(sender, game.address.host, sizeof game.address.host);
        TEXT_COPY(game.address.pin, answer.pin);
        for (int i = 0; i < answer.rooms.count; i++) {
            game.room = answer.rooms.rooms[i];
            TEXT_COPY(game.address.room, game.room.name);
            note_game(browser, &game);
        }
    }
    free(answer.rooms.rooms);
}

/* Each interface is named in turn: the system would pick only one, or none with no default route.
 */
static void search(uv_timer_t *timer)
{
    LanBrowser *browser = timer->data;
    forget_silent_games(browser, uv_now(timer->loop));
    struct sockaddr_in group;
    uv_ip4_addr(LAN_GROUP, LAN_PORT, &group);
    uv_buf_t datagram = uv_buf_init(browser->search.bytes, LAN_DATAGRAM_BYTES);
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++) {
        const struct sockaddr_in *own = &interfaces[i].address.address4;
        char name[INET_ADDRSTRLEN];
        if (!interfaces[i].is_internal && own->sin_family == AF_INET &&
            uv_ip4_name(own, name, sizeof name) == 0 &&
            uv_udp_set_multicast_interface(&browser->socket, name) == 0)
            uv_udp_try_send(&browser->socket, &datagram, 1, (const struct sockaddr *)&group);
    }
    uv_free_interface_addresses(interfaces, count);
}

LanBrowser *lan_browser_start(uv_loop_t *loop)
{
    LanBrowser *browser = alloc_zeroed(1, sizeof *browser);
    lan_write_search(&browser->search);
    uv_udp_init(loop, &browser->socket);
    uv_timer_init(loop, &browser->timer);
    browser->socket.data = browser->timer.data = browser;
    if (uv_udp_recv_start(&browser->socket, lend_datagram, on_answer) == 0 &&
        uv_udp_set_multicast_ttl(&browser->socket, 1) == 0)
        uv_timer_start(&browser->timer, search, 0, SEARCH_EVERY_MS);
    return browser;
}

const NearbyGame *lan_browser_games(const LanBrowser *browser, int *count)
{
    *count = browser->count;
    return browser->games;
}

static void on_closed(uv_handle_t *handle)
{
    LanBrowser *browser = handle->data;
    handle->data = NULL;
    if (browser->socket.data || browser->timer.data)
        return;
    buffer_free(&browser->search);
    free(browser);
}

void lan_browser_stop(LanBrowser *browser)
{
    if (!browser)
        return;
    uv_close((uv_handle_t *)&browser->socket, on_closed);
    uv_close((uv_handle_t *)&browser->timer, on_closed);
}
