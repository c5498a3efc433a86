#include "tests/support/datagram_path.h"

#include <string.h>

static void launch(DatagramPath *path, Way way, const Endpoint *client, const char *bytes,
                   size_t length)
{
    Packet *packet = &path->last[way];
    *packet = (Packet){way, *client, .length = length};
    memcpy(packet->bytes, bytes, length);
    path->packets[way]++;
    path->bytes[way] += (int64_t)length;
    for (int copies = 1 + (rng_below(&path->rng, 100) < path->copy_percent); copies > 0; copies--) {
        packet->due_ms = path->now_ms + path->delay_ms + rng_below(&path->rng, path->jitter_ms + 1);
        if (rng_below(&path->rng, 100) >= path->loss_percent[way])
            buffer_append(&path->flying, (const char *)packet, sizeof *packet);
    }
}

static void send_to_server(void *context, const char *bytes, size_t length)
{
    DatagramPath *path = context;
    launch(path, TO_SERVER, &path->client, bytes, length);
}

static void send_to_client(void *path, const Endpoint *to, const char *bytes, size_t length)
{
    launch(path, TO_CLIENT, to, bytes, length);
}

Endpoint datagram_path_address(int host, int port)
{
    return (Endpoint){.v4 = {AF_INET, htons(port), {htonl(host)}, {0}}};
}

void datagram_path_open(DatagramPath *path, uint64_t seed, int64_t now_ms)
{
    *path = (DatagramPath){.asker.sink = {send_to_server, path},
                           .answerer = {.send = send_to_client, .context = path},
                           .client = datagram_path_address(1, 1000),
                           .rng = {seed},
                           .now_ms = now_ms};
    DatagramKeys *client = &path->asker.repeater.keys;
    DatagramKeys *server = &path->answerer.repeater.keys;
    client->id = server->id = seed;
    for (int i = 0; i < DATAGRAM_KEY_BYTES; i++) {
        client->sending[i] = server->receiving[i] = rng_below(&path->rng, 256);
        client->receiving[i] = server->sending[i] = rng_below(&path->rng, 256);
    }
}

void datagram_path_free(DatagramPath *path)
{
    repeater_free(&path->asker.repeater);
    repeater_free(&path->answerer.repeater);
    buffer_free(&path->flying);
}

void datagram_path_inject(DatagramPath *path, Packet packet)
{
    Repeater *server = &path->answerer.repeater;
    Datagram datagram;
    if (packet.way == TO_CLIENT) {
        Line fresh = asker_take_datagram(&path->asker, packet.bytes, packet.length, path->now_ms);
        if (fresh.length > 0)
            path->deliver(path->owner, TO_CLIENT, fresh);
    } else if (answerer_open(&path->answerer, packet.bytes, packet.length, &datagram,
                             path->now_ms)) {
        if (repeater_has_news(server, &datagram) &&
            (!path->server_may_read || path->server_may_read(path->owner)))
            path->deliver(path->owner, TO_SERVER,
                          repeater_take_datagram(server, &datagram, path->now_ms));
        answerer_answer(&path->answerer, &packet.client, &datagram, path->now_ms);
    }
}

void datagram_path_run(DatagramPath *path, int64_t now_ms)
{
    path->now_ms = now_ms;
    Buffer flying = path->flying;
    path->flying = (Buffer){0};
    for (size_t at = 0; at < flying.length; at += sizeof(Packet)) {
        const Packet *packet = (const Packet *)(flying.bytes + at);
        if (packet->due_ms > now_ms)
            buffer_append(&path->flying, (const char *)packet, sizeof *packet);
        else if (packet->way == TO_SERVER ||
                 memcmp(&packet->client.v4, &path->client.v4, sizeof path->client.v4) == 0)
            datagram_path_inject(path, *packet);
    }
    buffer_free(&flying);
    asker_advance(&path->asker, now_ms);
}
