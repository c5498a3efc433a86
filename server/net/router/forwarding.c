#include "server/net/router/forwarding.h"

#include <stddef.h>

#include "server/net/networks.h"

#define RELAY "relay it with ssh -R (see man pacmates-server)."

static bool is_listening_at(const Endpoints *listening, const Endpoint *own)
{
    for (int i = 0; i < listening->count; i++)
        if (endpoint_is_wildcard(&listening->items[i]) ||
            endpoint_same_host(&listening->items[i], own))
            return true;
    return false;
}

static bool find_inside(const Endpoints *listening, Endpoint *inside, Problem *problem)
{
    if (!endpoints_are_loopback(listening) && !networks_address_at_router(inside))
        return problem_set(problem, "This machine has no IPv4 route to the internet.");
    if (endpoints_are_loopback(listening) || !is_listening_at(listening, inside))
        return problem_set(problem, "The server does not listen on the router's network: leave "
                                    "--listen out, or " RELAY);
    endpoint_set_port(inside, endpoint_port(&listening->items[0]));
    return true;
}

static MappingOutcome ask_router(Forwarding *forwarding)
{
    MappingOutcome by_nat_pmp = nat_pmp_request(&forwarding->mapping);
    if (by_nat_pmp == MAPPING_GRANTED) {
        forwarding->release = nat_pmp_release;
        return by_nat_pmp;
    }
    MappingOutcome by_upnp = upnp_request(&forwarding->mapping);
    if (by_upnp == MAPPING_GRANTED)
        forwarding->release = upnp_release;
    return by_upnp > by_nat_pmp ? by_upnp : by_nat_pmp;
}

bool forwarding_request(Forwarding *forwarding, const Endpoints *listening, Problem *problem)
{
    Endpoint inside = {0};
    if (!find_inside(listening, &inside, problem))
        return false;
    /* On another network, the old router is out of reach, and lets the lease run out. */
    if (!endpoint_same_host(&inside, &forwarding->mapping.inside))
        *forwarding = (Forwarding){
            .mapping = {.inside = inside, .outside = inside, .lease_s = MAPPING_LEASE_S}};
    int port = endpoint_port(&inside);
    switch (ask_router(forwarding)) {
    case MAPPING_GRANTED:
        return true;
    case MAPPING_NO_PUBLIC_ADDRESS:
        return problem_set(problem, "Your router has no public address, as behind a second "
                                    "router or a provider's NAT, so " RELAY);
    case MAPPING_REFUSED:
        return problem_set(
            problem, "Your router refused to open a port: forward TCP port %d by hand, or " RELAY,
            port);
    default:
        return (!forwarding->release && endpoint_is_public_v4(&inside)) || /* it needs no router */
               problem_set(problem,
                           "No router answered NAT-PMP or UPnP, or a firewall dropped the answer "
                           "from UDP port 1900: mend that, forward TCP port %d by hand, or " RELAY,
                           port);
    }
}

bool forwarding_release(const Forwarding *forwarding)
{
    return !forwarding->release || forwarding->release(&forwarding->mapping);
}
