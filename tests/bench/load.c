/* Players for a server on loopback, four to a room. In a second each sends what `pacmates` does in
 * busy play: three keys, two acks and a ping, and with TLS its datagrams too. It prints "joined"
 * once all are in, and answers each line of its input with one of JSON: what the players saw since
 * the last. It stops when its input ends, or after ten minutes. Usage: load PORT PLAYERS
 * full|courses plain|tls */
#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "client/net/asker.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/rng.h"
#include "protocol/dead_reckoning.h"
#include "protocol/server_message.h"
#include "protocol/tls.h"

enum {
    LIFE_S = 600,
    SECOND_US = 1000000,
    CYCLE_US = 2 * SECOND_US,
    MAX_HANDSHAKES = 64,
    MAX_FOLLOWERS = 100,
    BIN_US = 20,
    BINS = 100000,
};

/* The keys, acks and pings of one cycle, packed as `pacmates` packs them. */
static const char *const packets[] = {"kap", "k", "ka", "k", "kap", "k", "a"};

typedef struct {
    int64_t count, bins[BINS];
} Histogram;

/* Decoding every line would make the load dearer than the server, so only some players follow the
 * game. They time the keys that turn them round, since those always show in the next tick. */
typedef struct {
    int seat;
    WireState state;
    Grid maze;
    WireActor own;
    bool running;
    Direction awaited;
    int64_t pressed_us;
} Follower;

typedef struct Player Player;

/* What the poller names. */
typedef struct {
    Player *player;
    int socket;
} Socket;

struct Player {
    Socket tcp, udp;
    Asker asker;
    int sends, tick;
    int64_t last_line_us;
    bool greeted;
    Tls *tls;
    LineReader lines;
    Follower *follower;
};

typedef struct {
    Player *players;
    int port, count, greeted, dropped, poller;
    bool courses;
    TlsContext *tls;
    Buffer wire, plain;
    Rng rng;
    struct {
        int64_t lines, ticks, json_bytes, wire_bytes;
        int64_t followed_ticks, down_ticks;
        Histogram gaps, keys;
    } seen;
} Load;

static void fail(const char *why)
{
    fprintf(stderr, "load: %s\n", why);
    exit(1);
}

static int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_US + now.tv_nsec / 1000;
}

static void record(Histogram *histogram, int64_t us)
{
    histogram->bins[min_int64(us / BIN_US, BINS - 1)]++;
    histogram->count++;
}

static double p99_ms(const Histogram *histogram)
{
    int bin = 0;
    for (int64_t below = histogram->bins[0]; below * 100 < histogram->count * 99;)
        below += histogram->bins[++bin];
    return bin * BIN_US / 1000.0;
}

static void flush_wire(Load *load, const Player *player)
{
    if (load->wire.length > 0)
        send(player->tcp.socket, load->wire.bytes, load->wire.length, MSG_NOSIGNAL);
    buffer_clear(&load->wire);
}

static void send_text(Load *load, Player *player, const char *text)
{
    if (player->tls)
        tls_send(player->tls, text, strlen(text), &load->wire);
    else
        buffer_append_text(&load->wire, text);
    flush_wire(load, player);
    if (!player->tls)
        return;
    int64_t now_ms = now_us() / 1000;
    asker_note_sent(&player->asker, (Line){text, strlen(text)}, strstr(text, "input"), now_ms);
    asker_advance(&player->asker, now_ms);
}

static void send_datagram(void *player, const char *bytes, size_t length)
{
    send(((Player *)player)->udp.socket, bytes, length, 0);
}

static void open_socket(Load *load, Player *player, Socket *opened, int type)
{
    struct sockaddr_in address = {AF_INET, htons(load->port), {htonl(INADDR_LOOPBACK)}, {0}};
    *opened = (Socket){player, socket(AF_INET, type, 0)};
    if (connect(opened->socket, (struct sockaddr *)&address, sizeof address) != 0 ||
        epoll_ctl(load->poller, EPOLL_CTL_ADD, opened->socket,
                  &(struct epoll_event){EPOLLIN, {.ptr = opened}}) != 0)
        fail(strerror(errno));
}

static void greet(Load *load, Player *player)
{
    char text[160];
    int number = (int)(player - load->players);
    snprintf(text, sizeof text,
             "{\"type\":\"hello\",\"protocol\":1,\"name\":\"p%d\",\"room\":\"r%d\"%s}\n"
             "{\"type\":\"ready\"}\n",
             number, number / MAX_PLAYERS, load->courses ? ",\"feed\":\"courses\"" : "");
    if (player->tls) {
        player->asker = (Asker){.repeater.keys = tls_datagram_keys(player->tls),
                                .sink = {send_datagram, player}};
        open_socket(load, player, &player->udp, SOCK_DGRAM);
    }
    send_text(load, player, text);
    player->greeted = true;
    load->greeted++;
}

static void connect_player(Load *load, Player *player)
{
    open_socket(load, player, &player->tcp, SOCK_STREAM);
    player->lines.max_line_bytes = SIZE_MAX;
    setsockopt(player->tcp.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (load->tls) {
        player->tls = tls_connect(load->tls, "8a8", &load->wire);
        flush_wire(load, player);
    } else {
        greet(load, player);
    }
}

static Direction choose_key(Load *load, Follower *follower)
{
    if (follower && follower->awaited != DIR_NONE)
        return follower->awaited;
    Direction dir = rng_below(&load->rng, DIRECTION_COUNT);
    if (follower && follower->running && dir == direction_opposite(follower->own.dir)) {
        follower->awaited = dir;
        follower->pressed_us = now_us();
    }
    return dir;
}

static void send_something(Load *load, Player *player)
{
    const char *packet = packets[player->sends++ % COUNT_OF(packets)];
    int tick =
        player->tick + (int)((now_us() - player->last_line_us) * TICKS_PER_SECOND / SECOND_US);
    Buffer *text = &load->plain;
    buffer_clear(text);
    if (strchr(packet, 'k'))
        buffer_printf(text,
                      "{\"type\":\"input\",\"dir\":\"%s\",\"tick\":%d,\"at\":%d,\"key\":%d}\n",
                      direction_names[choose_key(load, player->follower)], tick, tick,
                      1 + player->sends % (KEY_NUMBERS - 1));
    if (strchr(packet, 'a'))
        buffer_printf(text, "{\"type\":\"ack\",\"tick\":%d}\n", player->tick);
    if (strchr(packet, 'p'))
        buffer_printf(text, "{\"type\":\"ping\",\"id\":%d}\n", player->sends);
    send_text(load, player, text->bytes);
}

static void take_tick(Load *load, Follower *follower, int64_t at_us)
{
    const WireState *state = &follower->state;
    dead_reckoning_remove_eaten(state, &follower->maze);
    for (const WireActor *own = state->players; own < state->players + state->player_count; own++) {
        if (own->id != follower->seat)
            continue;
        int moved = abs(own->x - follower->own.x) + abs(own->y - follower->own.y);
        bool steady = own->state != WIRE_DOWN && own->dir == follower->own.dir &&
                      moved < UNITS_PER_TILE / 2 && state->timer_ticks == 0;
        if (own->dir == follower->awaited)
            record(&load->seen.keys, at_us - follower->pressed_us);
        /* A catch, a new level, or a turn that it had asked for earlier, leaves nothing to time. */
        if (!steady)
            follower->awaited = DIR_NONE;
        follower->running = steady && moved > 0;
        follower->own = *own;
        load->seen.followed_ticks++;
        load->seen.down_ticks += own->state == WIRE_DOWN;
    }
}

static void follow(Load *load, Follower *follower, Line line, int64_t at_us)
{
    ServerMessage message;
    Problem problem;
    if (!server_message_decode(line, &message, &problem))
        fail(problem.text);
    if (message.type == SERVER_SNAPSHOT) {
        grid_free(&follower->maze);
        follower->maze = grid_copy(&message.snapshot.maze);
        follower->state = message.snapshot.state;
    } else if (message.type == SERVER_TICK) {
        follower->state = message.tick;
    } else {
        while (follower->state.tick + 1 < message.delta.tick) {
            dead_reckoning_extrapolate(&follower->state, &follower->maze);
            take_tick(load, follower, at_us);
        }
        dead_reckoning_apply_delta(&follower->state, &follower->maze, &message.delta);
    }
    take_tick(load, follower, at_us);
    server_message_release(&message);
}

/* -1 if the line lacks it. */
static int number_after(Line line, const char *label)
{
    const char *found = strstr(line.text, label);
    return found ? (int)strtol(found + strlen(label), NULL, 10) : -1;
}

static void take_line(Load *load, Player *player, Line line, int64_t at_us)
{
    int tick = number_after(line, "\"tick\":");
    if (tick < 0) {
        int spacing = load->count / MAX_FOLLOWERS + 1;
        if (strstr(line.text, "\"welcome\"") && (player - load->players) % spacing == 0) {
            player->follower = alloc_zeroed(1, sizeof(Follower));
            *player->follower = (Follower){number_after(line, "\"id\":"), .awaited = DIR_NONE};
        }
        return;
    }
    load->seen.lines++;
    load->seen.ticks += tick - player->tick;
    if (player->last_line_us)
        record(&load->seen.gaps, at_us - player->last_line_us);
    player->tick = tick;
    player->last_line_us = at_us;
    if (player->follower)
        follow(load, player->follower, line, at_us);
}

static void receive(Load *load, const Socket *from)
{
    static char bytes[64 * 1024];
    Player *player = from->player;
    ssize_t length = recv(from->socket, bytes, sizeof bytes, 0);
    int64_t at_us = now_us();
    if (length <= 0) {
        if (!player->greeted)
            fail("The server hung up in a handshake.");
        epoll_ctl(load->poller, EPOLL_CTL_DEL, from->socket, NULL);
        load->dropped += from == &player->tcp;
        return;
    }
    Line fresh = {bytes, length};
    if (from == &player->udp) {
        fresh = asker_take_datagram(&player->asker, bytes, length, at_us / 1000);
    } else if (player->tls) {
        buffer_clear(&load->plain);
        tls_receive(player->tls, bytes, length, &load->plain, &load->wire);
        flush_wire(load, player);
        if (!player->greeted && tls_is_ready(player->tls))
            greet(load, player);
        fresh = asker_take_tls(&player->asker, (Line){load->plain.bytes, load->plain.length},
                               at_us / 1000);
    }
    if (player->tls) /* its timer is left out: on a clean link, lines come often enough */
        asker_advance(&player->asker, at_us / 1000);
    load->seen.wire_bytes += length;
    load->seen.json_bytes += (int64_t)fresh.length;
    line_reader_feed(&player->lines, fresh.text, fresh.length);
    for (Line line; line_reader_next(&player->lines, &line) == LINE_READY;)
        take_line(load, player, line, at_us);
}

static void report(Load *load)
{
    if (read(STDIN_FILENO, (char[64]){0}, 64) <= 0)
        exit(0);
    printf("{\"lines\":%lld,\"ticks\":%lld,\"json_bytes\":%lld,\"wire_bytes\":%lld,\"dropped\":%d,"
           "\"gap_ms\":%.2f,\"key_ms\":%.2f,\"keys\":%lld,\"down\":%.3f}\n",
           (long long)load->seen.lines, (long long)load->seen.ticks,
           (long long)load->seen.json_bytes, (long long)load->seen.wire_bytes, load->dropped,
           p99_ms(&load->seen.gaps), p99_ms(&load->seen.keys), (long long)load->seen.keys.count,
           (double)load->seen.down_ticks / (double)max_int64(load->seen.followed_ticks, 1));
    fflush(stdout);
    memset(&load->seen, 0, sizeof load->seen);
}

static void take_events(Load *load)
{
    struct epoll_event events[128];
    int ready = epoll_wait(load->poller, events, COUNT_OF(events), 1);
    for (int i = 0; i < ready; i++) {
        if (events[i].data.ptr)
            receive(load, events[i].data.ptr);
        else
            report(load);
    }
}

/* They take turns in a shuffled order. Teammates who pressed together would share their news. */
static void play(Load *load)
{
    int *order = alloc_zeroed(load->count, sizeof *order);
    for (int i = 0; i < load->count; i++) {
        int place = (int)rng_below(&load->rng, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    int64_t start_us = now_us();
    for (int64_t sends = 0;; take_events(load)) {
        int64_t due = (now_us() - start_us) * COUNT_OF(packets) * load->count / CYCLE_US;
        for (; sends < due; sends++) {
            Player *player = &load->players[order[sends % load->count]];
            if (player->last_line_us)
                send_something(load, player);
        }
    }
}

static bool parse_choice(const char *word, const char *no, const char *yes, bool *chosen)
{
    *chosen = strcmp(word, yes) == 0;
    return *chosen || strcmp(word, no) == 0;
}

int main(int argc, char **argv)
{
    static Load load;
    int64_t port, count;
    bool encrypted;
    if (argc != 5 || !parse_integer(argv[1], 1, UINT16_MAX, &port) ||
        !parse_integer(argv[2], 1, 20000, &count) ||
        !parse_choice(argv[3], "full", "courses", &load.courses) ||
        !parse_choice(argv[4], "plain", "tls", &encrypted)) {
        fputs("usage: load PORT PLAYERS full|courses plain|tls\n", stderr);
        return 2;
    }
    alarm(LIFE_S);
    load.port = (int)port;
    load.count = (int)count;
    load.players = alloc_zeroed(count, sizeof(Player));
    load.tls = encrypted ? tls_client_context() : NULL;
    load.poller = epoll_create1(0);
    if (epoll_ctl(load.poller, EPOLL_CTL_ADD, STDIN_FILENO, &(struct epoll_event){EPOLLIN, {0}}))
        fail("Its input must be a pipe or a terminal.");
    for (int dialed = 0; load.greeted < count; take_events(&load)) {
        for (int most = min_int(load.count, load.greeted + MAX_HANDSHAKES); dialed < most;
             dialed++) {
            /* So that they do not all press in the same third of a second. */
            load.players[dialed].sends = (int)rng_below(&load.rng, COUNT_OF(packets));
            connect_player(&load, &load.players[dialed]);
        }
    }
    puts("joined");
    fflush(stdout);
    play(&load);
}
