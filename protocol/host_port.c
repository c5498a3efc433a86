#include "protocol/host_port.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "protocol/protocol.h"

/* A name, an IPv4 address, or an IPv6 address with perhaps a zone. */
static bool is_host(const char *host)
{
    if (!strchr(host, ':'))
        return host[0] && !strchr(".-", host[0]) && !host[strspn(host, NAME_LETTERS)];
    const char *zone = host + strspn(host, "0123456789abcdefABCDEF:.");
    return !zone[0] || (zone[0] == '%' && !zone[1 + strspn(zone + 1, NAME_LETTERS)]);
}

bool host_port_parse(const char *text, char host[HOST_SIZE], int *port, Problem *problem)
{
    size_t length = strcspn(text, ":");
    const char *rest = text + length;
    if (text[0] == '[') {
        const char *bracket = strchr(++text, ']');
        if (!bracket || (bracket[1] && bracket[1] != ':'))
            return problem_set(problem, "An IPv6 address is written like [::1]:%d.", DEFAULT_PORT);
        length = (size_t)(bracket - text);
        rest = bracket + 1;
    } else if (rest[0] && strchr(rest + 1, ':')) { /* a bare IPv6 address */
        length = strlen(text);
        rest = "";
    }
    int64_t number = *port;
    if (rest[0] && !parse_integer(rest + 1, 1, UINT16_MAX, &number))
        return problem_set(problem, "The port must be a number from 1 to %d.", UINT16_MAX);
    *port = (int)number;
    snprintf(host, HOST_SIZE, "%.*s", (int)length, text);
    return (length < HOST_SIZE && is_host(host)) ||
           problem_set(problem, "An address is written like [KEY@]HOST[:PORT][+PIN][/ROOM].");
}

Phrase host_port_text(const char *host, int port)
{
    return phrase_format(strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
}
