/* What the server remembers of each address that connects. */
#pragma once

#include <stdint.h>

#include "common/base/list.h"
#include "common/base/rate_limiter.h"
#include "server/rooms/core/budget.h"
#include "server/rooms/core/callbacks.h"

typedef struct {
    char text[PEER_ADDRESS_SIZE]; /* first, so that a text alone can be looked up */
    Distance distance;
    int references; /* from sessions, ended ones too, and from the rooms that it opened */
    int connections;
    int clients; /* those of them that were let in */
    RateLimiter new_rooms, knocks;
    RateLimiter talk; /* of its spectators */
    Budget work;
    int64_t next_key_try_ms;
    Sanctions sanctions;
    List abandoned_lobbies, abandoned_games; /* of those rooms: see room_index.h */
    ListNode node;
} PeerAddress;

/* Starts zeroed. */
typedef struct {
    void *by_text;
    List all;
    int connections, clients; /* of all addresses */
} PeerAddresses;

/* The result is valid until the next addresses_prune, and for as long as it has references. */
PeerAddress *addresses_find_or_add(PeerAddresses *addresses, const char *text);

/* NULL if nothing is remembered of it. */
const PeerAddress *addresses_find(const PeerAddresses *addresses, const char *text);

/* Returns "" for loopback, where the address does not tell people apart. */
static inline const char *address_to_ban(const PeerAddress *address)
{
    return address->distance == DISTANCE_LOOPBACK ? "" : address->text;
}

/* Counts the connections that have not been let in. */
static inline int address_strangers(const PeerAddress *address)
{
    return address->connections - address->clients;
}

/* Forgets the addresses with no references, no sanctions and no limit or budget still to refill.
 * Returns when the next of those is full again, or INT64_MAX. */
int64_t addresses_prune(PeerAddresses *addresses, int64_t now_ms, int64_t unix_s);
