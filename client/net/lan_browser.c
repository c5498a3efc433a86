#include "client/net/lan_browser.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/moment.h"
#include "common/base/text.h"
#include "protocol/lan.h"

enum {
    SEARCH_EVERY_MS = 1000,
    FORGET_AFTER_MS = 4500, /* Wi-Fi loses multicast often */
    MAX_GAMES_OF_HOST = MAX_NEARBY_GAMES / 4,
};

struct LanBrowser {
    uv_udp_t socket;
    int64_t search_due_ms;
    NearbyGame games[MAX_NEARBY_GAMES];
    int count;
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

static void forget_silent_games(LanBrowser *browser, int64_t now_ms)
{
    int kept = 0;
    for (int i = 0; i < browser->count; i++)
        if (now_ms - (int64_t)browser->games[i].heard_ms < FORGET_AFTER_MS)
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
static void search(uv_udp_t *socket)
{
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    struct sockaddr_in group;
    uv_ip4_addr(LAN_GROUP, LAN_PORT, &group);
    Buffer question = {0};
    lan_write_search(&question);
    uv_buf_t datagram = uv_buf_init(question.bytes, LAN_DATAGRAM_BYTES);
    for (int i = 0; i < count; i++) {
        const struct sockaddr_in *own = &interfaces[i].address.address4;
        char name[INET_ADDRSTRLEN];
        if (!interfaces[i].is_internal && own->sin_family == AF_INET &&
            uv_ip4_name(own, name, sizeof name) == 0 &&
            uv_udp_set_multicast_interface(socket, name) == 0)
            uv_udp_try_send(socket, &datagram, 1, (const struct sockaddr *)&group);
    }
    buffer_free(&question);
    uv_free_interface_addresses(interfaces, count);
}

LanBrowser *lan_browser_start(uv_loop_t *loop)
{
    LanBrowser *browser = alloc_zeroed(1, sizeof *browser);
    uv_udp_init(loop, &browser->socket);
    browser->socket.data = browser;
    if (uv_udp_recv_start(&browser->socket, lend_datagram, on_answer) != 0 ||
        uv_udp_set_multicast_ttl(&browser->socket, 1) != 0)
        browser->search_due_ms = NEVER_MS;
    return browser;
}

int64_t lan_browser_advance(LanBrowser *browser, JoinPage *page, int64_t now_ms)
{
    if (now_ms >= browser->search_due_ms) {
        browser->search_due_ms = now_ms + SEARCH_EVERY_MS;
        forget_silent_games(browser, now_ms);
        search(&browser->socket);
    }
    join_page_take_nearby(page, browser->games, browser->count);
    return browser->search_due_ms;
}

static void on_closed(uv_handle_t *socket)
{
    free(socket->data);
}

void lan_browser_stop(LanBrowser *browser)
{
    if (browser)
        uv_close((uv_handle_t *)&browser->socket, on_closed);
}
