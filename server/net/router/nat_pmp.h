/* Asking the default gateway by NAT-PMP. Each call blocks. */
#pragma once

#include "server/net/router/mapping.h"

/* Also renews. The mapping's outside changes only if it is granted. */
MappingOutcome nat_pmp_request(Mapping *mapping);
bool nat_pmp_release(const Mapping *mapping);
