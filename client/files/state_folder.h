/* What the client keeps between runs, for its owner only: $XDG_STATE_HOME/pacmates. */
#pragma once

#include "client/model/address/address_list.h"

/* The servers that were joined lately, with their keys. */
#define RECENT_FILE "recent"
/* The private rooms that were opened from here, with their keys. */
#define OWN_ROOMS_FILE "rooms"

/* These two return 0 or an errno. A `name` may begin with a folder, as in "pins/x". */

/* After a failure the list is empty. */
int state_read_addresses(const char *name, AddressList *list);
int state_write_addresses(const char *name, const AddressList *list);

/* Checks a server's pin, the digest of its certificate, as ssh checks a host key, and stores it.
 * Unless the address has a pin, which the caller has compared, `seen` must match the one on file
 * for that host and port, if any. Each has its own file, so two clients can't overwrite each
 * other's. */
bool state_check_pin(const Address *address, const char *seen, Problem *problem);
