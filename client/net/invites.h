/* The addresses by which a server on this machine can be reached. */
#pragma once

#include "client/model/address.h"
#include "client/model/controls.h"

/* From this machine itself. `listening` may be a wildcard address. */
Address invites_own_address(const Address *listening);
/* From others: always one at least, IPv4 first. */
void invites_compose(Invites *invites, const Address *listening);
void invites_free(Invites *invites);
