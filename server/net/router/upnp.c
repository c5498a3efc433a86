/* Asks a router for a mapping by UPnP. */
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "server/net/networks.h"
#include "server/net/router/mapping.h"

enum {
    SEARCH_MS = 1000, /* for each of the four kinds of device that the library tries */
    SEARCH_TTL = 1,
    PORT_TRIES = 6,    /* from the usual port, this reaches those above 49151 */
    PORT_STEP = 10000, /* clear of the ports that a second server here would ask for */
    LOWEST_PORT = 1024,
    SOON_OVER_S = 180, /* a lease that may not last through a missed renewal */
    ERROR_NO_SUCH_ENTRY = 714,
};

#define DESCRIPTION "pacmates"

static Phrase port_text(const Endpoint *endpoint)
{
    return phrase_format("%d", endpoint_port(endpoint));
}

static const char *transport(const Mapping *mapping)
{
    return mapping->is_udp ? "UDP" : "TCP";
}

/* Any device can answer a search and name any URL, so only those on our own network are called. */
static bool is_neighbour(const char *url, const Networks *networks)
{
    char host[INET_ADDRSTRLEN];
    char next;
    Endpoint device;
    return url && sscanf(url, "http://%15[0-9.]%c", host, &next) == 2 &&
           (next == ':' || next == '/') && uv_ip4_addr(host, 0, &device.v4) == 0 &&
           networks_have_neighbour(networks, &device) &&
           !endpoint_same_host(&device, &networks->items[0].own);
}

/* Takes the router that the device describes, unless one was found before and this one is not
 * online. Returns whether it is online. A DSL router has two services, of which one is in use. */
static bool consider(const char *description_url, const Networks *networks, Mapping *mapping)
{
    struct UPNPUrls urls = {0};
    struct IGDdatas device = {0};
    char own[ENDPOINT_TEXT_SIZE];
    bool online = false;
    if (!UPNP_GetIGDFromUrl(description_url, &urls, &device, own, sizeof own))
        return false;
    const struct IGDdatas_service services[] = {device.first, device.second};
    for (int i = 0; i < 2 && !online && services[i].servicetype[0]; i++) {
        FreeUPNPUrls(&urls);
        device.first = services[i];
        GetUPNPUrls(&urls, &device, description_url, 0);
        if (!is_neighbour(urls.controlURL, networks))
            continue;
        online = UPNPIGD_IsConnected(&urls, &device);
        if (online || !mapping->upnp_url[0]) {
            TEXT_COPY(mapping->upnp_url, urls.controlURL);
            TEXT_COPY(mapping->upnp_service, device.first.servicetype);
        }
    }
    FreeUPNPUrls(&urls);
    return online;
}

/* Searches from one of this machine's addresses, if the mapping leads into that network. */
static bool find_router(const Endpoint *from, Mapping *mapping)
{
    Networks networks;
    networks_find(&networks, &(Endpoints){1, {*from}});
    mapping->upnp_url[0] = '\0';
    if (!networks_have_neighbour(&networks, &mapping->inside))
        return false;
    /* The empty path keeps it from asking minissdpd, which remembers other networks too. */
    struct UPNPDev *devices = upnpDiscover(SEARCH_MS, endpoint_host(from).text, "",
                                           UPNP_LOCAL_PORT_ANY, false, SEARCH_TTL, &(int){0});
    for (const struct UPNPDev *device = devices; device; device = device->pNext)
        if (is_neighbour(device->descURL, &networks) &&
            consider(device->descURL, &networks, mapping))
            break;
    freeUPNPDevlist(devices);
    return mapping->upnp_url[0];
}

/* Returns 0, a UPnP error, or a negative number if no proper answer came. */
static int add_mapping(const Mapping *mapping, int lease_s)
{
    return UPNP_AddPortMapping(mapping->upnp_url, mapping->upnp_service,
                               port_text(&mapping->outside).text, port_text(&mapping->inside).text,
                               endpoint_host(&mapping->inside).text, DESCRIPTION,
                               transport(mapping), NULL, phrase_format("%d", lease_s).text);
}

bool upnp_release(const Mapping *mapping)
{
    if (!mapping->upnp_url[0])
        return false;
    int status =
        UPNP_DeletePortMapping(mapping->upnp_url, mapping->upnp_service,
                               port_text(&mapping->outside).text, transport(mapping), NULL);
    return status == 0 || status == ERROR_NO_SUCH_ENTRY;
}

typedef enum { OWNER_UNTOLD, OWNER_NOBODY, OWNER_OTHER, OWNER_US } Owner;

/* Who has the outside port, and for how much longer: 0 is for good, and -1 is unknown. One that
 * leads here under another description was made by hand, and is not ours to end. */
static Owner find_owner(const Mapping *mapping, int64_t *left_s)
{
    char client[16] = "", port[6] = "", description[80] = "", enabled[4] = "", lease[16] = "";
    int status = UPNP_GetSpecificPortMappingEntry(
        mapping->upnp_url, mapping->upnp_service, port_text(&mapping->outside).text,
        transport(mapping), NULL, client, port, description, enabled, lease);
    if (strcmp(enabled, "0") == 0 || !parse_integer(lease, 0, INT32_MAX, left_s))
        *left_s = -1;
    if (status != 0)
        return status == ERROR_NO_SUCH_ENTRY ? OWNER_NOBODY : OWNER_UNTOLD;
    bool is_ours = strcmp(client, endpoint_host(&mapping->inside).text) == 0 &&
                   strcmp(port, port_text(&mapping->inside).text) == 0 &&
                   (!description[0] || strstr(description, DESCRIPTION));
    return is_ours ? OWNER_US : OWNER_OTHER;
}

/* Routers don't agree on what their error numbers mean, so after any refusal this asks who has the
 * port. `was_ours` speaks for a router that does not tell. Returns as add_mapping does. */
static int claim_port(Mapping *mapping, bool was_ours)
{
    mapping->is_permanent &= was_ours;
    int status = add_mapping(mapping, mapping->is_permanent ? 0 : MAPPING_LEASE_S);
    if (status <= 0)
        return status;
    int64_t left_s;
    Owner owner = find_owner(mapping, &left_s);
    if (owner == OWNER_OTHER)
        return status;
    if (owner == OWNER_US || (owner == OWNER_UNTOLD && was_ours)) {
        /* It won't renew. Ending the lease may cut players off, so one that is seen to run down
         * stays while it can. Some routers always give the full length, which tells nothing. */
        mapping->is_permanent = left_s == 0;
        if (left_s == 0 || (left_s > SOON_OVER_S && left_s < MAPPING_LEASE_S))
            return 0;
        if (upnp_release(mapping) && add_mapping(mapping, MAPPING_LEASE_S) == 0)
            return 0;
    }
    mapping->is_permanent = true;
    return add_mapping(mapping, 0);
}

static MappingOutcome ask_known_router(Mapping *mapping)
{
    char address[ENDPOINT_TEXT_SIZE] = "";
    Mapping wanted = *mapping;
    int port = endpoint_port(&mapping->outside);
    if (UPNP_GetExternalIPAddress(mapping->upnp_url, mapping->upnp_service, address) ==
        UPNPCOMMAND_HTTP_ERROR)
        return MAPPING_NO_ANSWER;
    if (uv_ip4_addr(address, port, &wanted.outside.v4) != 0 ||
        !endpoint_is_public_v4(&wanted.outside))
        return MAPPING_NO_PUBLIC_ADDRESS;
    int status = claim_port(&wanted, endpoint_same_host(&wanted.outside, &mapping->outside));
    for (int i = 1; i < PORT_TRIES && status > 0 && !mapping->is_udp; i++) {
        port = LOWEST_PORT + (port + PORT_STEP - LOWEST_PORT) % (UINT16_MAX + 1 - LOWEST_PORT);
        endpoint_set_port(&wanted.outside, port);
        status = claim_port(&wanted, false);
    }
    if (status != 0)
        return MAPPING_REFUSED;
    *mapping = wanted;
    mapping->lease_s = MAPPING_LEASE_S;
    return MAPPING_GRANTED;
}

MappingOutcome upnp_request(Mapping *mapping)
{
    if (mapping->is_udp)
        return ask_known_router(mapping);
    if (mapping->upnp_url[0] && ask_known_router(mapping) == MAPPING_GRANTED)
        return MAPPING_GRANTED;
    return find_router(&mapping->inside, mapping) ? ask_known_router(mapping) : MAPPING_NO_ANSWER;
}

bool upnp_take_back(Mapping *mapping)
{
    Endpoint own;
    if (!networks_address_at_router(&own) || !find_router(&own, mapping))
        return false;
    Owner owner = find_owner(mapping, &(int64_t){0});
    return owner == OWNER_NOBODY || owner == OWNER_OTHER || upnp_release(mapping);
}
