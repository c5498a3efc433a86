#include "common/system/endpoint.h"

#include <string.h>
#include <uv.h>

#include "common/base/array.h"

static bool is_v6(const Endpoint *endpoint)
{
    return endpoint->any.sa_family == AF_INET6;
}

Endpoint endpoint_of(const struct sockaddr *address)
{
    Endpoint endpoint = {0};
    memcpy(&endpoint, address,
           address->sa_family == AF_INET6 ? sizeof endpoint.v6 : sizeof endpoint.v4);
    return endpoint;
}

int endpoint_port(const Endpoint *endpoint)
{
    return ntohs(is_v6(endpoint) ? endpoint->v6.sin6_port : endpoint->v4.sin_port);
}

void endpoint_set_port(Endpoint *endpoint, int port)
{
    *(is_v6(endpoint) ? &endpoint->v6.sin6_port : &endpoint->v4.sin_port) = htons((uint16_t)port);
}

/* Returns its four bytes, or NULL for a real IPv6 address. */
static const uint8_t *as_v4(const Endpoint *endpoint)
{
    if (!is_v6(endpoint))
        return (const uint8_t *)&endpoint->v4.sin_addr;
    return IN6_IS_ADDR_V4MAPPED(&endpoint->v6.sin6_addr) ? endpoint->v6.sin6_addr.s6_addr + 12
                                                         : NULL;
}

bool endpoint_is_loopback(const Endpoint *endpoint)
{
    const uint8_t *v4 = as_v4(endpoint);
    return v4 ? v4[0] == IN_LOOPBACKNET : IN6_IS_ADDR_LOOPBACK(&endpoint->v6.sin6_addr);
}

bool endpoint_is_wildcard(const Endpoint *endpoint)
{
    return is_v6(endpoint) ? IN6_IS_ADDR_UNSPECIFIED(&endpoint->v6.sin6_addr)
                           : endpoint->v4.sin_addr.s_addr == htonl(INADDR_ANY);
}

static bool is_in_block(const Endpoint *endpoint, const char *network, int bits)
{
    struct in_addr first;
    uv_inet_pton(AF_INET, network, &first);
    return !is_v6(endpoint) &&
           ntohl(endpoint->v4.sin_addr.s_addr ^ first.s_addr) >> (32 - bits) == 0;
}

bool endpoint_is_benchmark(const Endpoint *endpoint)
{
    return is_in_block(endpoint, "198.18.0.0", 15);
}

bool endpoint_is_public_v4(const Endpoint *endpoint)
{
    static const struct {
        const char *network;
        int bits;
    } reserved[] = {{"0.0.0.0", 8},    {"10.0.0.0", 8},     {"100.64.0.0", 10},
                    {"127.0.0.0", 8},  {"169.254.0.0", 16}, {"172.16.0.0", 12},
                    {"192.0.0.0", 24}, {"192.168.0.0", 16}, {"224.0.0.0", 3}};
    bool is_public = !is_v6(endpoint) && !endpoint_is_benchmark(endpoint);
    for (int i = 0; is_public && i < COUNT_OF(reserved); i++)
        is_public = !is_in_block(endpoint, reserved[i].network, reserved[i].bits);
    return is_public;
}

bool endpoints_are_loopback(const Endpoints *endpoints)
{
    for (int i = 0; i < endpoints->count; i++)
        if (!endpoint_is_loopback(&endpoints->items[i]))
            return false;
    return true;
}

static const uint8_t *address_bytes(const Endpoint *endpoint)
{
    const uint8_t *v4 = as_v4(endpoint);
    return v4 ? v4 : endpoint->v6.sin6_addr.s6_addr;
}

static size_t address_length(const Endpoint *endpoint)
{
    return as_v4(endpoint) ? sizeof(struct in_addr) : sizeof(struct in6_addr);
}

bool endpoint_same_host(const Endpoint *a, const Endpoint *b)
{
    return address_length(a) == address_length(b) &&
           memcmp(address_bytes(a), address_bytes(b), address_length(a)) == 0;
}

bool endpoint_equal(const Endpoint *a, const Endpoint *b)
{
    return a->any.sa_family == b->any.sa_family && endpoint_same_host(a, b) &&
           endpoint_port(a) == endpoint_port(b);
}

bool endpoint_same_subnet(const Endpoint *a, const Endpoint *b, const Endpoint *mask)
{
    bool same = address_length(a) == address_length(b);
    for (size_t i = 0; same && i < address_length(a); i++)
        same = ((address_bytes(a)[i] ^ address_bytes(b)[i]) & address_bytes(mask)[i]) == 0;
    return same;
}

Phrase endpoint_host(const Endpoint *endpoint)
{
    Phrase host = {""};
    uv_ip_name(&endpoint->any, host.text, sizeof host.text);
    return host;
}

Phrase endpoint_text(const Endpoint *endpoint)
{
    return phrase_format(is_v6(endpoint) ? "[%s]:%d" : "%s:%d", endpoint_host(endpoint).text,
                         endpoint_port(endpoint));
}

Phrase endpoint_limit_group(const Endpoint *endpoint)
{
    uint8_t network[sizeof(struct in6_addr)] = {0};
    char text[INET6_ADDRSTRLEN];
    bool is_v4 = as_v4(endpoint);
    memcpy(network, address_bytes(endpoint), is_v4 ? 4 : 8);
    uv_inet_ntop(is_v4 ? AF_INET : AF_INET6, network, text, sizeof text);
    return phrase_format("%s%s", text, is_v4 ? "" : "/64");
}
