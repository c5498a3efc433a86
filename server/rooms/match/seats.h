/* A room's four seats. These functions only answer questions about them, and know no session. */
#pragma once

#include <stdbool.h>

#include "common/base/rate_limiter.h"
#include "protocol/protocol.h"
#include "server/rooms/core/addresses.h"

enum { TOKEN_SIZE = 32 + 1 };

typedef enum { SEAT_FREE, SEAT_PERSON, SEAT_BOT } SeatKind;

typedef struct {
    SeatKind kind;
    bool connected; /* otherwise a person's seat is being held */
    bool silent;    /* connected, but its client has stopped answering */
    int64_t last_key_ms;
    int64_t changed_ms;        /* when it was last taken, or its connection ended */
    int64_t held_ms;           /* how much of SEAT_HOLD_MS it had used up by then */
    int64_t in_world_until_ms; /* after its connection has ended */
    RateLimiter pauses, talk;  /* kept with the seat, so that reconnecting resets no limit */
    int arrival;               /* the order in which people came */
    bool is_host;
    bool ready;
    char token[TOKEN_SIZE];
    char name[NAME_SIZE];
    char address[PEER_ADDRESS_SIZE];       /* its owner's latest, or empty if that was loopback */
    char muted_address[PEER_ADDRESS_SIZE]; /* one that its owner left while muted, or empty */
} Seat;

int seats_count(const Seat seats[MAX_PLAYERS], SeatKind kind);
int seats_connected(const Seat seats[MAX_PLAYERS]);
int seats_next_arrival(const Seat seats[MAX_PLAYERS]);
bool seats_have_name(const Seat seats[MAX_PLAYERS], const char *name);

/* The host comes before all guests, and otherwise whoever came first. */
static inline bool seat_outranks(const Seat *seat, const Seat *other)
{
    return seat->is_host != other->is_host ? seat->is_host : seat->arrival < other->arrival;
}

/* These return a seat's number, or NOBODY. */

/* The connected person of the highest rank. */
int seats_leader(const Seat seats[MAX_PLAYERS]);
int seats_find_own(const Seat seats[MAX_PLAYERS], const char *token);

/* Which people must make way for a newcomer when no seat is free or a bot's. */
typedef struct {
    bool bot;              /* one that only makes up a team, before any free seat */
    bool absent;           /* those whose seats are being held */
    int64_t idle_since_ms; /* those with no key after this time, but for the leader */
    bool guest;            /* failing all else, the last guest to come */
} Yielding;

/* The seat for a newcomer. Somebody may still be in it. */
int seats_offer(const Seat seats[MAX_PLAYERS], Yielding yielding);
