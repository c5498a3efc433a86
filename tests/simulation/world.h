/* One seeded world: a server, and real client models that reach it over bad wires. */
#pragma once

#include "client/model/sync/client.h"
#include "common/base/problem.h"
#include "server/rooms/hub.h"
#include "server/rooms/hub_state.h"
#include "tests/support/datagram_path.h"
#include "tests/support/memory_server.h"

enum { ROOM_COUNT = 5, PEER_COUNT = 12, ADDRESS_COUNT = 4 };
enum { KEPT_INVITES = 256, MOST_ROOMS = 64 };

/* What the server's state was when a line that ends at `offset` was sent. */
typedef struct {
    size_t offset;
    uint64_t digest;
    int implied_ticks;       /* between the last line and this one */
    uint64_t implied_digest; /* of where full lines had everybody in those */
} Checkpoint;

typedef struct {
    struct World *world;
    Client client;
    Greeting hello; /* as it was last sent */
    MemoryConnection connection;
    MemoryConnection stale; /* one that the client gave up on, and the server has not yet */
    bool connected, idle, sent_junk;
    int64_t slowest_wire_us, uplink_at_us, downlink_at_us;
    int64_t frozen_until_us; /* the client, like one under Ctrl-Z */
    int64_t cut_until_us;    /* the wire, with neither end told */
    size_t bytes_sent, bytes_read;
    int sent_tick;
    Buffer checkpoints;
    DatagramPath *datagrams; /* or NULL */
    Buffer uplink;           /* what the client has sent, and the wire has yet to bring */
    bool has_moved;          /* to another address, so the wire brings nothing more */
} Peer;

/* A room's game as it was a tick ago. */
typedef struct {
    char room[ROOM_SIZE];
    char game_id[GAME_ID_SIZE];
    Game game; /* its pointers are not to be followed */
    int dots, cookies;
    Ghost ghosts[MAX_GHOSTS];
    int stuck_ticks[MAX_GHOSTS];
    uint64_t positions[TIMELINE_PAST_TICKS]; /* a ring of digests, by tick */
} Memory;

/* A private room's key, which must work until the leader changes it or the room is closed. */
typedef struct {
    char key[ROOM_KEY_SIZE], room[ROOM_SIZE];
    bool is_retired;
} Invite;

typedef struct {
    int64_t quick_seats, invited, orders;
    int64_t ticks, views, implied_ticks, levels, results, rejoins, restarts, junk_lines;
    int64_t datagram_bytes[2], moves; /* that came before the wire's, and seats kept through one */
    int64_t fights[BOSS_COUNT];       /* the ticks that each boss was fought for */
    int64_t hits, fight_drops, fight_restores; /* the last two count only after a first hit */
} Tally;

typedef struct World {
    uint64_t seed;
    Rng rng;
    MemoryServer server;
    Peer peers[PEER_COUNT];
    Memory memories[MOST_ROOMS];
    Invite invites[KEPT_INVITES]; /* a ring */
    int invite_count;
    Sanctions sanctions[ADDRESS_COUNT];
    Tally *tally;
} World;

void world_run(uint64_t seed, int64_t ticks, Tally *tally);

/* Ends the program, naming the seed, unless the condition holds. */
void world_require(const World *world, bool condition, const char *format, ...) PRINTF_LIKE(3);

/* door.c */
void choose_way_in(World *world, Greeting *hello, char token[SECRET_SIZE]);
void give_order(World *world);
void check_welcome(World *world, const Greeting *hello, const Session *session);
void check_talk(const World *world, const Room *room, int seat);
void check_door(World *world, const Room *room);
/* Whether the sentence refuses a private room to a hello that had no good key for it. */
bool is_fairly_refused(World *world, const Greeting *hello, const char *sentence);

/* invariants.c */
Memory *memory_of(World *world, const Room *room);
void check_rooms(World *world);
void check_saves_are_fresh(const World *world);
uint64_t digest_of_room(const Room *room);
uint64_t digest_of_positions(const WireState *state);
void check_frame(Peer *peer, int64_t now_ms);
uint64_t digest_of_view(const Snapshot *view);
