/* Asks the default gateway for a mapping by NAT-PMP. */
#include <natpmp.h>
#include <poll.h>

#include "common/base/numbers.h"
#include "common/system/platform.h"
#include "server/net/router/mapping.h"

/* The library sends again after 250 and 750 ms, and would go on for two minutes. */
enum { PATIENCE_US = 1500 * 1000, LOOK_EVERY_MS = 50 };

/* Asks for the mapping, or with none for the outside address. Returns 0 or a NATPMP_ERR. Each
 * question has its own socket, so that a late answer is never taken for the next one's. */
static int ask(const Mapping *mapping, int lease_s, natpmpresp_t *answer)
{
    natpmp_t router;
    int status = initnatpmp(&router, false, 0);
    if (status == 0 && mapping)
        status = sendnewportmappingrequest(
            &router, mapping->is_udp ? NATPMP_PROTOCOL_UDP : NATPMP_PROTOCOL_TCP,
            (uint16_t)endpoint_port(&mapping->inside),
            lease_s ? (uint16_t)endpoint_port(&mapping->outside) : 0, lease_s);
    else if (status == 0)
        status = sendpublicaddressrequest(&router);
    if (status >= 0)
        status = NATPMP_TRYAGAIN;
    int64_t deadline_us = platform_now_us() + PATIENCE_US;
    while (status == NATPMP_TRYAGAIN && platform_now_us() < deadline_us) {
        poll(&(struct pollfd){router.s, POLLIN, 0}, 1, LOOK_EVERY_MS);
        status = readnatpmpresponseorretry(&router, answer);
    }
    closenatpmp(&router);
    int wanted = !mapping          ? NATPMP_RESPTYPE_PUBLICADDRESS
                 : mapping->is_udp ? NATPMP_RESPTYPE_UDPPORTMAPPING
                                   : NATPMP_RESPTYPE_TCPPORTMAPPING;
    return status == 0 && answer->type != wanted ? NATPMP_ERR_UNDEFINEDERROR : status;
}

static MappingOutcome outcome_of_error(int status)
{
    switch (status) {
    case NATPMP_ERR_NETWORKFAILURE:
        return MAPPING_NO_PUBLIC_ADDRESS;
    case NATPMP_ERR_NOTAUTHORIZED:
    case NATPMP_ERR_OUTOFRESOURCES:
    case NATPMP_ERR_UNDEFINEDERROR:
        return MAPPING_REFUSED;
    default:
        return MAPPING_NO_ANSWER;
    }
}

MappingOutcome nat_pmp_request(Mapping *mapping)
{
    natpmpresp_t answer = {0};
    int status = ask(NULL, 0, &answer);
    if (status != 0)
        return outcome_of_error(status);
    Endpoint outside = {.v4 = {.sin_family = AF_INET, .sin_addr = answer.pnu.publicaddress.addr}};
    if (!endpoint_is_public_v4(&outside))
        return MAPPING_NO_PUBLIC_ADDRESS;
    /* A router that has an address may still call its refusal a network failure. */
    if (ask(mapping, MAPPING_LEASE_S, &answer) != 0 ||
        answer.pnu.newportmapping.mappedpublicport == 0 || answer.pnu.newportmapping.lifetime == 0)
        return MAPPING_REFUSED;
    endpoint_set_port(&outside, answer.pnu.newportmapping.mappedpublicport);
    mapping->outside = outside;
    mapping->is_permanent = false;
    mapping->lease_s = (int)min_int64(answer.pnu.newportmapping.lifetime, MAPPING_LEASE_S);
    return MAPPING_GRANTED;
}

bool nat_pmp_release(const Mapping *mapping)
{
    return ask(mapping, 0, &(natpmpresp_t){0}) == 0;
}
