/* Version 2 of the PROXY protocol, in which a proxy begins a connection by saying whose it is. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/system/endpoint.h"

enum { MAX_PROXY_BLOCKS = 16, MAX_PROXY_HEADER_BYTES = 1024 };

/* The addresses whose headers are believed. Starts zeroed, with none. */
typedef struct {
    int count;
    struct {
        Endpoint network, mask;
    } blocks[MAX_PROXY_BLOCKS];
} Proxies;

/* Reads a list such as "127.0.0.1,10.0.0.0/24,fd00::/64". */
bool proxies_parse(const char *text, Proxies *proxies);
bool proxies_include(const Proxies *proxies, const Endpoint *peer);

/* As much of a header as has come. Starts zeroed. */
typedef struct {
    size_t length;
    uint8_t bytes[MAX_PROXY_HEADER_BYTES];
} ProxyHeader;

/* How many more bytes surely belong to it: 0 once it is whole, and -1 if it is no header. A reader
 * that takes no more than this leaves the player's own first bytes in the socket. */
int proxy_header_missing(const ProxyHeader *header);
/* Gives the player's address from a whole header. False if it names none, as in a health check. */
bool proxy_header_source(const ProxyHeader *header, Endpoint *source);
