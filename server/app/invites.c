#include "server/app/invites.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

/* `vpn` is the interface's name, or NULL. */
static void write_invite(const Secrets *secrets, const char *kind, const Endpoint *endpoint,
                         const char *vpn, Buffer *out)
{
    char place[ENDPOINT_TEXT_SIZE];
    char line[SECRET_SIZE + ENDPOINT_TEXT_SIZE + PIN_SIZE + IF_NAMESIZE + 32];
    endpoint_text(endpoint, place);
    snprintf(line, sizeof line, "invite %s %s%s%s+%s%s%s\n", kind, secrets->key,
             secrets->key[0] ? "@" : "", place, secrets->pin, vpn ? " " : "", vpn ? vpn : "");
    buffer_append_text(out, line);
}

/* One IPv6 address is worth offering, since the rest mostly share its route. A further one is
 * offered only for an interface that has no other address. */
static bool is_worth_offering(const Networks *networks, int index)
{
    const Network *network = &networks->items[index];
    bool follows_v6 = false;
    bool follows_own_interface = false;
    for (int i = 0; i < index; i++) {
        follows_v6 |= networks->items[i].own.any.sa_family == AF_INET6;
        follows_own_interface |= strcmp(networks->items[i].interface, network->interface) == 0;
    }
    return network->own.any.sa_family == AF_INET || !follows_own_interface ||
           (!follows_v6 && !network->is_vpn);
}

void invites_write_inside(const Secrets *secrets, const Endpoints *listening,
                          const Networks *networks, Buffer *out)
{
    for (int i = 0; i < networks->count; i++) {
        const Network *network = &networks->items[i];
        if (is_worth_offering(networks, i))
            write_invite(secrets, network->is_vpn ? "vpn" : "lan", &network->own,
                         network->is_vpn ? network->interface : NULL, out);
    }
    Endpoint own = listening->items[0];
    if (endpoint_is_wildcard(&own))
        uv_ip4_addr("127.0.0.1", endpoint_port(&own), &own.v4);
    if (networks->count == 0 && endpoint_is_loopback(&own))
        write_invite(secrets, "local", &own, NULL, out);
}

void invites_write_outside(const Secrets *secrets, const Endpoint *outside, Buffer *out)
{
    write_invite(secrets, "internet", outside, NULL, out);
}
