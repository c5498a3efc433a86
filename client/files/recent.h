/* The servers that were joined lately, with their keys, in the state folder. */
#pragma once

#include "client/model/address/address_list.h"

void recent_load(AddressList *list);
/* If it can't be stored, nothing is lost but a convenience. */
void recent_add(const Address *address);
bool recent_forget(const Address *address, Problem *problem);
