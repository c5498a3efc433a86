/* An IPv4 or IPv6 address with a port. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

enum { ENDPOINT_TEXT_SIZE = 64 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Endpoint;

int endpoint_port(const Endpoint *endpoint);
void endpoint_set_port(Endpoint *endpoint, int port);
bool endpoint_is_loopback(const Endpoint *endpoint);
bool endpoint_is_wildcard(const Endpoint *endpoint);

/* 127.0.0.1 or ::1 */
void endpoint_host(const Endpoint *endpoint, char text[ENDPOINT_TEXT_SIZE]);
/* 127.0.0.1:7226 or [::1]:7226 */
void endpoint_text(const Endpoint *endpoint, char text[ENDPOINT_TEXT_SIZE]);

/* What limits count by: an IPv4 address, also when it came mapped into IPv6, or the /64 that an
 * IPv6 household has all of. */
void endpoint_limit_group(const Endpoint *endpoint, char text[ENDPOINT_TEXT_SIZE]);
