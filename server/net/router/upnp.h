/* Asking a router by UPnP. Each call blocks, for as long as the router likes. */
#pragma once

#include "server/net/router/mapping.h"

/* Also renews. The mapping's outside changes only if it is granted. */
MappingOutcome upnp_request(Mapping *mapping);
/* Both return whether the mapping is known to be gone. */
bool upnp_release(const Mapping *mapping);
/* For one that an earlier server left, of which only the inside and the outside port are known. */
bool upnp_take_back(Mapping *mapping);
