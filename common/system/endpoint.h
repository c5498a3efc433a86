/* An IPv4 or IPv6 address with a port. */
#pragma once

#include <netinet/in.h>

#include "common/base/problem.h"

enum { ENDPOINT_TEXT_SIZE = 64, MAX_ENDPOINTS = 8 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Endpoint;

/* Where one server listens. */
typedef struct {
    int count;
    Endpoint items[MAX_ENDPOINTS];
} Endpoints;

bool endpoints_are_loopback(const Endpoints *endpoints);

Endpoint endpoint_of(const struct sockaddr *address);
int endpoint_port(const Endpoint *endpoint);
void endpoint_set_port(Endpoint *endpoint, int port);
bool endpoint_is_loopback(const Endpoint *endpoint);
bool endpoint_is_wildcard(const Endpoint *endpoint);
/* Whether it is in 198.18.0.0/15, which is reserved for benchmarks. Proxies give such an address to
 * their tunnel, where nobody else can reach it. */
bool endpoint_is_benchmark(const Endpoint *endpoint);
/* Whether it is an IPv4 address that the internet can reach: not private, shared or special. */
bool endpoint_is_public_v4(const Endpoint *endpoint);
bool endpoint_equal(const Endpoint *a, const Endpoint *b);
/* These ignore ports, and take an IPv4 address that is mapped into IPv6 for itself. */
bool endpoint_same_host(const Endpoint *a, const Endpoint *b);
bool endpoint_same_subnet(const Endpoint *a, const Endpoint *b, const Endpoint *mask);

/* 127.0.0.1 or ::1 */
Phrase endpoint_host(const Endpoint *endpoint);
/* 127.0.0.1:7226 or [::1]:7226 */
Phrase endpoint_text(const Endpoint *endpoint);

/* Names the group that limits by address count a peer in. That is its IPv4 address, even if it
 * came mapped into IPv6, or else its /64, because one household has a whole /64. */
Phrase endpoint_limit_group(const Endpoint *endpoint);
