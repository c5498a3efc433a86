#include "server/net/upnp.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "common/base/text.h"
#include "server/net/networks.h"

enum {
    SEARCH_MS = 1000, /* for each of the four kinds of device that the library tries */
    SEARCH_TTL = 1,
    PORT_TRIES = 5,
    PORT_STEP = 10000, /* clear of the ports that a second server here would ask for */
    LOWEST_PORT = 1024,
    ERROR_PORT_TAKEN = 718,
    ERROR_ONLY_PERMANENT_LEASES = 725,
};

typedef struct {
    char text[12];
} Digits;

static Digits digits_of(int number)
{
    Digits digits;
    snprintf(digits.text, sizeof digits.text, "%d", number);
    return digits;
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

static bool find_router(Mapping *mapping)
{
    Networks networks;
    networks_find(&networks, &(Endpoints){1, {mapping->inside}});
    char own[ENDPOINT_TEXT_SIZE];
    endpoint_host(&mapping->inside, own);
    mapping->upnp_url[0] = '\0';
    /* The empty path keeps it from asking minissdpd, which remembers other networks too. */
    struct UPNPDev *devices =
        upnpDiscover(SEARCH_MS, own, "", UPNP_LOCAL_PORT_ANY, false, SEARCH_TTL, &(int){0});
    for (const struct UPNPDev *device = devices; device; device = device->pNext)
        if (is_neighbour(device->descURL, &networks) &&
            consider(device->descURL, &networks, mapping))
            break;
    freeUPNPDevlist(devices);
    return mapping->upnp_url[0];
}

/* Returns 0, a UPnP error, or a negative number if no proper answer came. */
static int add_mapping(const Mapping *mapping, int outside_port, int lease_s)
{
    char own[ENDPOINT_TEXT_SIZE];
    endpoint_host(&mapping->inside, own);
    return UPNP_AddPortMapping(mapping->upnp_url, mapping->upnp_service,
                               digits_of(outside_port).text,
                               digits_of(endpoint_port(&mapping->inside)).text, own, "pacmates",
                               "TCP", NULL, digits_of(lease_s).text);
}

static MappingOutcome ask_known_router(Mapping *mapping)
{
    char address[ENDPOINT_TEXT_SIZE] = "";
    Endpoint outside;
    if (UPNP_GetExternalIPAddress(mapping->upnp_url, mapping->upnp_service, address) ==
        UPNPCOMMAND_HTTP_ERROR)
        return MAPPING_NO_ANSWER;
    if (uv_ip4_addr(address, 0, &outside.v4) != 0 || !endpoint_is_public_v4(&outside))
        return MAPPING_NO_PUBLIC_ADDRESS;
    int port = endpoint_port(&mapping->outside);
    int status = ERROR_PORT_TAKEN;
    for (int i = 0; i < PORT_TRIES && status == ERROR_PORT_TAKEN; i++) {
        endpoint_set_port(&outside, port);
        status = add_mapping(mapping, port, MAPPING_LEASE_S);
        if (status == ERROR_ONLY_PERMANENT_LEASES)
            status = add_mapping(mapping, port, 0);
        port = LOWEST_PORT + (port + PORT_STEP - LOWEST_PORT) % (UINT16_MAX + 1 - LOWEST_PORT);
    }
    if (status != 0)
        return MAPPING_REFUSED;
    mapping->outside = outside;
    mapping->lease_s = MAPPING_LEASE_S;
    return MAPPING_GRANTED;
}

MappingOutcome upnp_request(Mapping *mapping)
{
    if (mapping->upnp_url[0] && ask_known_router(mapping) == MAPPING_GRANTED)
        return MAPPING_GRANTED;
    return find_router(mapping) ? ask_known_router(mapping) : MAPPING_NO_ANSWER;
}

void upnp_release(const Mapping *mapping)
{
    if (mapping->upnp_url[0])
        UPNP_DeletePortMapping(mapping->upnp_url, mapping->upnp_service,
                               digits_of(endpoint_port(&mapping->outside)).text, "TCP", NULL);
}
