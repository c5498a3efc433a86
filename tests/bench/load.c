/* Players for a server on loopback, four to a room, each sending three keys and an ack a second.
 * It prints "measuring" after the warm-up, and then one JSON line of what the players saw.
 * Usage: load PORT PLAYERS WARM_UP_S MEASURE_S */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/rng.h"
#include "common/grid/direction.h"
#include "common/terms/limits.h"

enum { SENDS_PER_SECOND = 4, BIN_US = 20, BINS = 100000, HEAD_BYTES = 200 };

typedef struct {
    int64_t count, bins[BINS];
} Histogram;

typedef struct {
    int socket, seat, tick, sends;
    int64_t last_line_us;
    /* Its own actor. Turning round always shows in the next tick, so that key is timed. */
    int x, y;
    Direction dir, awaited;
    bool running;
    int64_t pressed_us;
    char head[HEAD_BYTES + 1]; /* of the line being read: enough to hold the players */
    int head_length;
} Player;

typedef struct {
    Player *players;
    int count, poller, dropped;
    Rng rng;
    struct {
        int64_t lines, bytes;
        Histogram gaps, keys;
    } seen;
} Load;

static int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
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

static void connect_player(Load *load, int number, int port)
{
    Player *player = &load->players[number];
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    *player = (Player){.socket = socket(AF_INET, SOCK_STREAM, 0), .awaited = DIR_NONE};
    setsockopt(player->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(player->socket, (struct sockaddr *)&address, sizeof address) != 0 ||
        epoll_ctl(load->poller, EPOLL_CTL_ADD, player->socket,
                  &(struct epoll_event){EPOLLIN, {.ptr = player}}) != 0) {
        perror("load");
        exit(1);
    }
    dprintf(player->socket,
            "{\"type\":\"hello\",\"protocol\":1,\"name\":\"p%d\",\"room\":\"r%d\"}\n"
            "{\"type\":\"ready\"}\n",
            number, number / MAX_PLAYERS);
}

static void send_something(Load *load, Player *player)
{
    char line[96];
    int turn = player->sends++ % SENDS_PER_SECOND;
    int length;
    if (turn == 0 || player->awaited != DIR_NONE) {
        length = sprintf(line, "{\"type\":\"ack\",\"tick\":%d}\n", player->tick);
    } else {
        Direction dir = rng_below(&load->rng, DIRECTION_COUNT);
        if (turn == 1 && player->running) {
            dir = player->awaited = direction_opposite(player->dir);
            player->pressed_us = now_us();
        }
        length = sprintf(line, "{\"type\":\"input\",\"dir\":\"%s\",\"tick\":%d}\n",
                         direction_names[dir], player->tick);
    }
    send(player->socket, line, length, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void follow_own_actor(Load *load, Player *player, int64_t at_us)
{
    char *actor = strstr(player->head, "\"players\":[");
    if (!actor || !(actor = strstr(actor, (char[]){'[', (char)('0' + player->seat), ',', '\0'})))
        return;
    int x = (int)strtol(actor + 3, &actor, 10);
    int y = (int)strtol(actor + 1, &actor, 10);
    Direction dir = 0;
    while (dir < DIR_LEFT && direction_names[dir][0] != actor[2])
        dir++;
    bool down = actor[2 + strlen(direction_names[dir]) + 3] == 'd';
    if (dir == player->awaited)
        record(&load->seen.keys, at_us - player->pressed_us);
    /* A catch, or a turn that it had asked for earlier, leaves nothing to time. */
    if (dir != player->dir || down)
        player->awaited = DIR_NONE;
    int moved = abs(x - player->x) + abs(y - player->y);
    player->running = !down && dir == player->dir && moved > 0 && moved < 8;
    player->x = x;
    player->y = y;
    player->dir = dir;
}

static void take_line(Load *load, Player *player, int64_t at_us)
{
    const char *tick = strstr(player->head, "\"tick\":");
    if (strstr(player->head, "\"welcome\""))
        player->seat = (int)strtol(strstr(player->head, "\"id\":") + 5, NULL, 10);
    if (!tick)
        return;
    player->tick = (int)strtol(tick + 7, NULL, 10);
    load->seen.lines++;
    if (player->last_line_us)
        record(&load->seen.gaps, at_us - player->last_line_us);
    player->last_line_us = at_us;
    follow_own_actor(load, player, at_us);
}

static void receive(Load *load, Player *player)
{
    static char bytes[64 * 1024];
    ssize_t length = recv(player->socket, bytes, sizeof bytes, 0);
    int64_t at_us = now_us();
    if (length <= 0) {
        epoll_ctl(load->poller, EPOLL_CTL_DEL, player->socket, NULL);
        load->dropped++;
        return;
    }
    load->seen.bytes += length;
    for (const char *rest = bytes, *end = bytes + length; rest < end;) {
        const char *newline = memchr(rest, '\n', end - rest);
        int kept =
            min_int((int)((newline ? newline : end) - rest), HEAD_BYTES - player->head_length);
        memcpy(player->head + player->head_length, rest, kept);
        player->head_length += kept;
        player->head[player->head_length] = '\0';
        if (!newline)
            return;
        take_line(load, player, at_us);
        player->head_length = 0;
        rest = newline + 1;
    }
}

static double play(Load *load, int64_t seconds)
{
    int64_t start_us = now_us();
    int64_t elapsed_us = 0;
    for (int64_t sends = 0; elapsed_us < seconds * 1000000; elapsed_us = now_us() - start_us) {
        while (sends * 1000000 < elapsed_us * SENDS_PER_SECOND * load->count)
            send_something(load, &load->players[sends++ % load->count]);
        struct epoll_event events[128];
        int ready = epoll_wait(load->poller, events, COUNT_OF(events), 1);
        for (int i = 0; i < ready; i++)
            receive(load, events[i].data.ptr);
    }
    return (double)elapsed_us / 1e6;
}

int main(int argc, char **argv)
{
    static Load load;
    int64_t port, count, warm_up_s, measure_s;
    if (argc != 5 || !parse_integer(argv[1], 1, UINT16_MAX, &port) ||
        !parse_integer(argv[2], 1, 20000, &count) || !parse_integer(argv[3], 0, 60, &warm_up_s) ||
        !parse_integer(argv[4], 1, 300, &measure_s)) {
        fputs("usage: load PORT PLAYERS WARM_UP_S MEASURE_S\n", stderr);
        return 2;
    }
    load.count = (int)count;
    load.players = alloc_zeroed(count, sizeof(Player));
    load.poller = epoll_create1(0);
    for (int number = 0; number < count; number++)
        connect_player(&load, number, (int)port);
    play(&load, warm_up_s);
    memset(&load.seen, 0, sizeof load.seen);
    puts("measuring");
    fflush(stdout);
    clock_t start = clock();
    double seconds = play(&load, measure_s);
    printf("{\"seconds\":%f,\"lines\":%lld,\"bytes\":%lld,\"dropped\":%d,\"gap_ms\":%.2f,"
           "\"key_ms\":%.2f,\"keys\":%lld,\"load_cpu\":%.2f}\n",
           seconds, (long long)load.seen.lines, (long long)load.seen.bytes, load.dropped,
           p99_ms(&load.seen.gaps), p99_ms(&load.seen.keys), (long long)load.seen.keys.count,
           (double)(clock() - start) / CLOCKS_PER_SEC / seconds);
    fflush(stdout);
    getchar(); /* hanging up is not to be counted, so it waits until its input ends */
    return 0;
}
