/* A port that a router forwards to this machine, and the two protocols for asking it: NAT-PMP and
 * UPnP. Each call blocks, in UPnP for as long as the router likes. */
#pragma once

#include "common/system/endpoint.h"

enum { MAPPING_LEASE_S = 600 };

/* If the two protocols disagree, the later of these is reported. */
typedef enum {
    MAPPING_NO_ANSWER,
    MAPPING_REFUSED,
    MAPPING_NO_PUBLIC_ADDRESS,
    MAPPING_GRANTED,
} MappingOutcome;

typedef struct {
    bool is_udp; /* or else TCP */
    Endpoint inside;
    Endpoint outside;  /* its port is the one to ask for, and then the one that was granted */
    int lease_s;       /* as granted */
    bool is_permanent; /* it lasts until it is given back */
    char upnp_url[512], upnp_service[128]; /* empty until a router has been found by UPnP */
} Mapping;

/* Both also renew a mapping. Its outside changes only if it is granted. For UDP, UPnP asks only the
 * router that the mapping names, and only for that outside port. */
MappingOutcome nat_pmp_request(Mapping *mapping);
MappingOutcome upnp_request(Mapping *mapping);

/* These return whether the mapping is known to be gone. */
bool nat_pmp_release(const Mapping *mapping);
bool upnp_release(const Mapping *mapping);
/* Releases one that an earlier server left, of which only `is_udp`, the inside and the outside
 * port are known. */
bool upnp_take_back(Mapping *mapping);
