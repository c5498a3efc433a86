/* What the server remembers of each address that connects. */
#pragma once

#include <stdint.h>
#include <sys/queue.h>

#include "common/base/rate.h"

enum { ADDRESS_SIZE = 64 };

typedef struct Address {
    char text[ADDRESS_SIZE];
    int clients;
    Allowance new_rooms;
    int64_t next_key_try_ms;
    LIST_ENTRY(Address) siblings;
} Address;

/* Starts zeroed. */
typedef struct {
    void *by_text;
    LIST_HEAD(, Address) all;
} Addresses;

/* Valid until it is pruned, which it is not while it has clients. */
Address *addresses_get(Addresses *addresses, const char *text);

/* Forgets those with no clients and no debts. Returns when the next will be ripe, or INT64_MAX. */
int64_t addresses_prune(Addresses *addresses, int64_t now_ms);
