/* What the server remembers of each address that connects. */
#pragma once

#include <stdint.h>

#include "common/base/list.h"
#include "common/base/rate.h"

enum { PEER_ADDRESS_SIZE = 64 };

typedef struct {
    char text[PEER_ADDRESS_SIZE];
    int clients;
    Allowance new_rooms;
    Allowance work; /* for what it asks outside a room */
    int64_t next_key_try_ms;
    ListLink link;
} PeerAddress;

/* Starts zeroed. */
typedef struct {
    void *by_text;
    List all;
    int clients; /* of all addresses */
} PeerAddresses;

/* Counts a client in. The result is valid until that client is counted out. */
PeerAddress *addresses_add_client(PeerAddresses *addresses, const char *text);
void addresses_remove_client(PeerAddresses *addresses, PeerAddress *address);

/* Forgets those with no clients and no debts. Returns when the next will be ripe, or INT64_MAX. */
int64_t addresses_prune(PeerAddresses *addresses, int64_t now_ms);
