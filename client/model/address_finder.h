/* Finds the address in what people paste: an invite, in quotes or backticks, or in a sentence. */
#pragma once

#include "client/model/address.h"

enum { MAX_PASTED_BYTES = 4096 };

/* Of several invites, it takes the first. No problem quotes a key. */
bool address_find(const char *text, Address *address, Problem *problem);
/* For an argument. The shell has taken its quotes off, so if it starts with an address, all the
 * rest is the room's name. */
bool address_find_in_argument(const char *text, Address *address, Problem *problem);
