/* The lines in which a server says how to join it: `invite KIND ADDRESS [INTERFACE]`. */
#pragma once

#include "server/app/secrets.h"
#include "server/net/networks.h"

/* Appends one for each network that friends may be on, the likeliest first, or else one for this
 * machine. There is none if the server's only address is gone. */
void invites_write_inside(const Secrets *secrets, const Endpoints *listening,
                          const Networks *networks, Buffer *out);
/* The line for friends outside, at the address that a router forwards. */
void invites_write_outside(const Secrets *secrets, const Endpoint *outside, Buffer *out);
