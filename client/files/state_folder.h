/* What the client keeps between runs, for its owner only: $XDG_STATE_HOME/pacmates. */
#pragma once

#include "client/model/address/address_list.h"

/* The servers that were joined lately, with their keys. */
#define RECENT_FILE "recent"
/* The private rooms that were opened from here, with their keys. */
#define OWN_ROOMS_FILE "rooms"

/* These return 0 or an errno. A `name` may begin with a folder, as in "pins/x". */

/* After a failure the list is empty. */
int state_read_addresses(const char *name, AddressList *list);
int state_write_addresses(const char *name, const AddressList *list);
