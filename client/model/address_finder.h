/* Finds the address in what people paste: an invite, in quotes or backticks, or in a sentence. */
#pragma once

#include "client/model/address.h"

enum { MAX_PASTED_BYTES = 4096 };

/* Of several invites, it takes the first. No problem quotes a key. */
bool address_find(const char *text, Address *address, Problem *problem);
/* For an argument, whose quotes the shell has taken off. So one word is the address whole, even
 * with a sign at its end that would otherwise be a sentence's. */
bool address_find_in_argument(const char *text, Address *address, Problem *problem);
