/* The hub's side of `pacmates-server admin`. */
#pragma once

#include "server/rooms/hub_state.h"
#include "server/rooms/orders.h"

/* See hub_obey and hub_restore_sanctions. */
bool admin_obey(Hub *hub, const Order *order, int call, Buffer *reply);
void admin_restore_sanctions(Hub *hub, const char *address, const Sanctions *sanctions);
/* For a database that may lack them. */
void admin_store_all_sanctions(Hub *hub);
/* Once the store has deleted a private room. A look-up that was under way may have reopened it. */
void admin_keep_closed(Hub *hub, const char *name);
