#include "client/net/invites.h"

#include <string.h>
#include <uv.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

static bool is_dual_stack(const Address *listening)
{
    return strcmp(listening->host, "::") == 0;
}

static bool is_wildcard(const Address *listening)
{
    return is_dual_stack(listening) || strcmp(listening->host, "0.0.0.0") == 0;
}

Address invites_own_address(const Address *listening)
{
    Address own = *listening;
    if (is_wildcard(listening))
        TEXT_COPY(own.host, "127.0.0.1");
    return own;
}

/* A link-local address is left out: it needs the name of the friend's own interface. */
static void add_interfaces(Invites *invites, Address address, int family, int max_count)
{
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) < 0)
        return;
    for (int i = 0; i < count && invites->count < max_count; i++) {
        const struct sockaddr_in6 *own = &interfaces[i].address.address6;
        if (interfaces[i].is_internal || own->sin6_family != family ||
            (family == AF_INET6 && IN6_IS_ADDR_LINKLOCAL(&own->sin6_addr)))
            continue;
        uv_ip_name((const struct sockaddr *)own, address.host, sizeof address.host);
        address_write_invite(&address, &invites->lines[invites->count++]);
    }
    uv_free_interface_addresses(interfaces, count);
}

void invites_compose(Invites *invites, const Address *listening)
{
    *invites = (Invites){0};
    if (is_wildcard(listening))
        add_interfaces(invites, *listening, AF_INET, MAX_INVITES);
    if (is_dual_stack(listening)) /* one IPv6 address is enough: the rest mostly share its route */
        add_interfaces(invites, *listening, AF_INET6, min_int(invites->count + 1, MAX_INVITES));
    if (invites->count == 0) {
        Address own = invites_own_address(listening);
        address_write_invite(&own, &invites->lines[invites->count++]);
    }
}

void invites_free(Invites *invites)
{
    while (invites->count > 0)
        buffer_free(&invites->lines[--invites->count]);
}
