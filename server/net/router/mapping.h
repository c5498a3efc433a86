/* A port that a router forwards to this machine, as the two protocols for asking it share it. */
#pragma once

#include "server/net/endpoint.h"

enum { MAPPING_LEASE_S = 600 };

/* From the least telling to the most. */
typedef enum {
    MAPPING_NO_ANSWER,
    MAPPING_REFUSED,
    MAPPING_NO_PUBLIC_ADDRESS,
    MAPPING_GRANTED,
} MappingOutcome;

typedef struct {
    Endpoint inside;
    Endpoint outside;  /* its port is the one to ask for, and then the one that was granted */
    int lease_s;       /* as granted */
    bool is_permanent; /* it lasts until it is given back */
    char upnp_url[512], upnp_service[128]; /* empty until a router has been found by UPnP */
} Mapping;
