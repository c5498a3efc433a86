/* Finds the address in what people type or paste: an invite in a sentence, between marks, escaped,
 * or broken over lines. */
#pragma once

#include "client/model/address/address.h"

enum { MAX_PASTED_BYTES = 4096 };

/* Of several invites, it takes the first. A pin anywhere in the text is used. If the end of the
 * room's name is in doubt, the address has a `room_text`. No problem quotes a key. */
bool address_find(const char *text, Address *address, Problem *problem);
