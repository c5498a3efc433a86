/* The real rooms, with memory in place of sockets, disk and clock. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/rng.h"
#include "server/rooms/hub.h"

typedef struct MemoryServer MemoryServer;

typedef struct MemoryConnection {
    Session *session; /* NULL once the hub has let go of it */
    Buffer unread;    /* what the server sent */
    bool closed;      /* by the server */
    bool paused;      /* the server is not reading */
    void (*on_send)(struct MemoryConnection *connection, const char *bytes, size_t length);
    void *owner;
} MemoryConnection;

typedef struct {
    char name[ROOM_SIZE];
    Buffer json; /* empty when the room is gone */
    int64_t saved_us;
} MemorySave;

typedef struct {
    char name[ROOM_SIZE], key[ROOM_KEY_SIZE], opener[64];
    StoreRequest asked; /* is answered at the next step, unless its `key` is NULL */
} MemoryPrivateRoom;

typedef struct {
    char address[PEER_ADDRESS_SIZE];
    Sanctions sanctions;
} MemorySanctions;

struct MemoryServer {
    Hub *hub;
    HubConfig config;
    int64_t now_us;
    Rng rng;
    Buffer log;
    bool disk_hangs; /* scores are not confirmed */
    bool crashed;    /* nothing more is saved */
    bool scores_wanted;
    int wanted_page;
    GameScore looked_up; /* the latest, which a test may answer */
    int64_t unix_start_s;
    MemorySave *saves;
    MemoryPrivateRoom *private_rooms;
    int private_room_count;
    MemorySanctions *sanctions; /* the latest for each address */
    int sanctions_count;
    GameScore *scores;
    int save_count, score_count, confirmed_count;
};

/* The limits of a server with no flags, and seed 1. */
HubConfig memory_server_defaults(void);
void memory_server_start(MemoryServer *server, HubConfig config);
/* A new hub from the saves. Hang every link up first; for kill -9, set `crashed` before that. */
void memory_server_restart(MemoryServer *server);
void memory_server_free(MemoryServer *server);

/* Does one slice of the work that is due by `until_us`; false when there is none left. */
bool memory_server_step(MemoryServer *server, int64_t until_us);
void memory_server_run(MemoryServer *server, int64_t ms);
const MemorySave *memory_server_save_of(const MemoryServer *server, const char *room);

/* The address "loopback" is that, and one that begins with "lan" is on the server's network. */
void memory_connection_open(MemoryConnection *connection, MemoryServer *server,
                            const char *address);
/* False if its session may not go on from that address. */
bool memory_connection_move(MemoryConnection *connection, MemoryServer *server,
                            const char *address);
void memory_connection_send(MemoryConnection *connection, MemoryServer *server, const char *bytes,
                            size_t length);
/* The same, but as a socket would: only while the server reads. Returns how much it took. */
size_t memory_connection_offer(MemoryConnection *connection, MemoryServer *server,
                               const char *bytes, size_t length);
/* Keeps `unread`, which the caller frees. */
void memory_connection_hang_up(MemoryConnection *connection, MemoryServer *server);
