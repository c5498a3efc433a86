/* Whether a server is the one that was meant. The pins of those met before are in the state folder,
 * a file for each, so that clients that run at once lose none. */
#pragma once

#include <uv.h>

#include "client/model/address/address.h"

/* `refusal` is NULL for the right server. */
typedef void PinVerdict(void *owner, const char *refusal);

/* `seen` is what the server proved. It must be the address's pin or, if there is none and the
 * client `remembers`, the one remembered for that host and port. It is then remembered. The verdict
 * always comes: at once, or from the loop if it depends on the disk. */
void pins_check(uv_loop_t *loop, const Address *address, const char *seen, bool remembers,
                PinVerdict *verdict, void *owner);
