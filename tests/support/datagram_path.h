/* A real Asker and a real Answerer, with a seeded network between them that loses, delays, reorders
 * and duplicates. The caller plays the part of TLS. */
#pragma once

#include "client/net/asker.h"
#include "common/base/rng.h"
#include "server/net/answerer.h"

typedef enum { TO_SERVER, TO_CLIENT } Way;

typedef struct {
    Way way;
    Endpoint client; /* where it comes from, or goes to */
    int64_t due_ms;
    size_t length;
    char bytes[MAX_DATAGRAM_BYTES];
} Packet;

typedef struct {
    Asker asker;
    Answerer answerer;
    Endpoint client; /* what is sent to any other address is lost */
    int loss_percent[2], copy_percent, delay_ms, jitter_ms;
    bool (*server_may_read)(void *owner); /* optional */
    void (*deliver)(void *owner, Way way, Line fresh);
    void *owner;

    Rng rng;
    int64_t now_ms;
    Buffer flying;  /* Packets */
    Packet last[2]; /* that was sent each way, even if it was lost */
    int64_t packets[2], bytes[2];
} DatagramPath;

/* Gives it keys and an address, and leaves the network perfect. It must not move afterwards. */
void datagram_path_open(DatagramPath *path, uint64_t seed, int64_t now_ms);
void datagram_path_free(DatagramPath *path);
Endpoint datagram_path_address(int host, int port);
/* Delivers what is due, and lets the client send. */
void datagram_path_run(DatagramPath *path, int64_t now_ms);
/* Delivers one at once, whoever made it. */
void datagram_path_inject(DatagramPath *path, Packet packet);
