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
/* Puts it first, in place of one for the same room of the same server, or else of the oldest. */
void address_list_add(AddressList *list, const Address *address);
/* Puts it in place of one for the same room of the same server. False if there is none. */
bool address_list_update(AddressList *list, const Address *address);
/* The latest for the same server, or NULL. */
const Address *address_list_find_server(const AddressList *list, const Address *server);
void address_list_remove(AddressList *list, const Address *address);
