/* The networks on which other machines can reach a server, with its own address on each. */
#pragma once

#include <net/if.h>

#include "common/system/endpoint.h"

enum { MAX_NETWORKS = 32 };

typedef struct {
    char interface[IF_NAMESIZE];
    bool is_vpn, is_container;
    bool is_default;    /* the default route for IPv4 takes it */
    Endpoint own, mask; /* `own` has the server's port */
} Network;

typedef struct {
    int count;
    Network items[MAX_NETWORKS];
} Networks;

/* The default route's network is first, then IPv4 before IPv6 and a LAN before a VPN. Loopback
 * and a proxy's tunnel are left out. So are the bridges of containers and virtual machines, unless
 * `listening` names one or the default route takes it. */
void networks_find(Networks *networks, const Endpoints *listening);
bool networks_equal(const Networks *a, const Networks *b);

/* Whether the peer is on one of the subnets that are no VPN. */
bool networks_have_neighbour(const Networks *networks, const Endpoint *peer);

/* This machine's IPv4 address on its default route, or on its LAN if a proxy has that route. */
bool networks_address_at_router(Endpoint *own);
