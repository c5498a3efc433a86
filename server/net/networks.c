#include "server/net/networks.h"

#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/text.h"
#include "common/system/platform.h"

typedef enum { RANK_DEFAULT, RANK_LAN, RANK_VPN, RANK_DEFAULT_V6, RANK_V6, RANK_LEFT_OUT } Rank;

/* Connecting a UDP socket looks the route up and sends nothing. No network uses these addresses. */
static bool default_address(int family, Endpoint *own)
{
    Endpoint far;
    if (family == AF_INET)
        uv_ip4_addr("192.0.0.8", 9, &far.v4);
    else
        uv_ip6_addr("2001:db8:ffff::1", 9, &far.v6);
    *own = (Endpoint){0};
    int probe = socket(family, SOCK_DGRAM, 0);
    if (probe < 0)
        return false;
    bool found = connect(probe, &far.any, family == AF_INET ? sizeof far.v4 : sizeof far.v6) == 0 &&
                 getsockname(probe, &own->any, &(socklen_t){sizeof *own}) == 0;
    close(probe);
    return found;
}

static Network describe(const uv_interface_address_t *interface, int port)
{
    Network network = {.is_vpn = platform_interface_is_vpn(interface),
                       .is_container = platform_interface_is_container(interface),
                       .own.v6 = interface->address.address6,
                       .mask.v6 = platform_interface_mask(interface)};
    TEXT_COPY(network.interface, interface->name);
    endpoint_set_port(&network.own, port);
    return network;
}

static Rank rank_of(const Network *network, const Endpoints *listening, const Endpoint *default_v4,
                    const Endpoint *default_v6)
{
    const Endpoint *own = &network->own;
    bool is_v6 = own->any.sa_family == AF_INET6;
    bool named = false;
    bool covered = false;
    for (int i = 0; i < listening->count; i++) {
        const Endpoint *bound = &listening->items[i];
        named |= endpoint_same_host(bound, own);
        covered |= endpoint_is_wildcard(bound) && (!is_v6 || bound->any.sa_family == AF_INET6);
    }
    /* A link-local address is of no use without the name of the friend's own interface. */
    if ((!named && !covered) || endpoint_is_loopback(own) || endpoint_is_benchmark(own) ||
        (is_v6 && IN6_IS_ADDR_LINKLOCAL(&own->v6.sin6_addr)))
        return RANK_LEFT_OUT;
    if (endpoint_same_host(own, is_v6 ? default_v6 : default_v4))
        return is_v6 && default_v4->any.sa_family ? RANK_DEFAULT_V6 : RANK_DEFAULT;
    if (!named && network->is_container)
        return RANK_LEFT_OUT;
    return is_v6 ? RANK_V6 : network->is_vpn ? RANK_VPN : RANK_LAN;
}

void networks_find(Networks *networks, const Endpoints *listening)
{
    networks->count = 0;
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    Endpoint default_v4;
    Endpoint default_v6;
    default_address(AF_INET, &default_v4);
    default_address(AF_INET6, &default_v6);
    for (Rank rank = RANK_DEFAULT; rank < RANK_LEFT_OUT; rank++)
        for (int i = 0; i < count && networks->count < MAX_NETWORKS; i++) {
            Network network = describe(&interfaces[i], endpoint_port(&listening->items[0]));
            network.is_default = endpoint_same_host(&network.own, &default_v4);
            if (rank_of(&network, listening, &default_v4, &default_v6) == rank)
                networks->items[networks->count++] = network;
        }
    uv_free_interface_addresses(interfaces, count);
}

bool networks_equal(const Networks *a, const Networks *b)
{
    bool equal = a->count == b->count;
    for (int i = 0; equal && i < a->count; i++)
        equal = endpoint_same_host(&a->items[i].own, &b->items[i].own) &&
                strcmp(a->items[i].interface, b->items[i].interface) == 0 &&
                a->items[i].is_default == b->items[i].is_default;
    return equal;
}

bool networks_address_at_router(Endpoint *own)
{
    if (!default_address(AF_INET, own))
        return false;
    if (!endpoint_is_benchmark(own))
        return true;
    Networks networks;
    networks_find(&networks, &(Endpoints){1, {{.v4.sin_family = AF_INET}}});
    if (networks.count == 0 || networks.items[0].is_vpn)
        return false;
    *own = networks.items[0].own;
    return true;
}

bool networks_have_neighbour(const Networks *networks, const Endpoint *peer)
{
    for (int i = 0; i < networks->count; i++) {
        const Network *network = &networks->items[i];
        if (!network->is_vpn && endpoint_same_subnet(peer, &network->own, &network->mask))
            return true;
    }
    return false;
}
