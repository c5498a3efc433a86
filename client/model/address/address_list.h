/* Addresses, the latest first, and their text: one on each line. */
#pragma once

#include "client/model/address/address.h"

enum { MAX_LISTED_ADDRESSES = 8 };

typedef struct {
    int count;
    Address addresses[MAX_LISTED_ADDRESSES];
} AddressList;

/* Skips the lines that hold no address. */
void address_list_read(AddressList *list, const char *text);
void address_list_write(const AddressList *list, Buffer *out);
/* Puts the address first. An older entry for the same room and server is dropped, and so is the
 * oldest entry of a full list. */
void address_list_add(AddressList *list, const Address *address);
/* Overwrites the entry for the same room and server. Returns false if there is none. */
bool address_list_update(AddressList *list, const Address *address);
/* Returns the latest entry for that server, or NULL. If `server` has a pin, that must match too. */
const Address *address_list_find_server(const AddressList *list, const Address *server);
void address_list_remove(AddressList *list, const Address *address);
