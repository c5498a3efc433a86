/* The addresses by which a server on this machine can be reached. */
#pragma once

#include "client/model/address.h"

/* The address that this machine itself dials. `listening` may be a wildcard address. */
Address invites_own_address(const Address *listening);
/* The invites for other machines. There is always at least one, and IPv4 comes first. */
void invites_compose(Invites *invites, const Address *listening);
void invites_free(Invites *invites);
