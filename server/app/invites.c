#include "server/app/invites.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "server/net/networks.h"

#define PLAIN_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@.:/-_+="

static void print_command(const char *address)
{
    const char *quote = address[strspn(address, PLAIN_IN_A_SHELL)] ? "'" : "";
    printf("pacmates join %s", quote);
    for (const char *next = address; *next; next++)
        printf("%s%c", *next == '\'' ? "'\\'" : "", *next);
    puts(quote);
}

/* `vpn` is the interface's name, or NULL. */
static void print_invite(InviteStyle style, const Secrets *secrets, const char *kind,
                         const Endpoint *endpoint, const char *vpn)
{
    char place[ENDPOINT_TEXT_SIZE];
    char address[SECRET_SIZE + ENDPOINT_TEXT_SIZE + PIN_SIZE];
    endpoint_text(endpoint, place);
    snprintf(address, sizeof address, "%s%s%s+%s", secrets->key, secrets->key[0] ? "@" : "", place,
             secrets->pin);
    if (style == INVITES_FOR_PARENT) {
        printf("invite %s %s%s%s\n", kind, address, vpn ? " " : "", vpn ? vpn : "");
        return;
    }
    if (vpn)
        printf("Over %s: ", vpn);
    print_command(address);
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

void invites_print(InviteStyle style, const Secrets *secrets, const Endpoints *listening)
{
    Networks networks;
    networks_find(&networks, listening);
    for (int i = 0; i < networks.count; i++) {
        const Network *network = &networks.items[i];
        if (is_worth_offering(&networks, i))
            print_invite(style, secrets, network->is_vpn ? "vpn" : "lan", &network->own,
                         network->is_vpn ? network->interface : NULL);
    }
    if (networks.count > 0)
        return;
    Endpoint own = listening->items[0];
    if (endpoint_is_wildcard(&own))
        uv_ip4_addr("127.0.0.1", endpoint_port(&own), &own.v4);
    print_invite(style, secrets, endpoint_is_loopback(&own) ? "local" : "lan", &own, NULL);
}

void invites_print_outside(InviteStyle style, const Secrets *secrets, const Endpoint *outside)
{
    print_invite(style, secrets, "internet", outside, NULL);
}
