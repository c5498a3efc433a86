/* Whether a server is the one that was meant. The pins of those met before are in the state folder,
 * a file for each, so that clients that run at once lose none. */
#pragma once

#include "client/model/address.h"

/* `seen` is what the server proved. It must be the address's pin or, if there is none and the
 * client `remembers`, the one remembered for that host and port. It is then remembered. */
bool pins_check(const Address *address, const char *seen, bool remembers, Problem *problem);
