/* Asking a router by UPnP. Each call blocks, for as long as the router likes. */
#pragma once

#include "server/net/mapping.h"

/* Also renews. The mapping's outside changes only if it is granted. */
MappingOutcome upnp_request(Mapping *mapping);
void upnp_release(const Mapping *mapping);
