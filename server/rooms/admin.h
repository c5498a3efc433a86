/* The hub's side of `pacmates-server admin`. */
#pragma once

#include "server/rooms/hub_state.h"
#include "server/rooms/orders.h"

/* See hub_obey and hub_restore_sanctions. */
bool admin_obey(Hub *hub, const Order *order, int call, Buffer *reply);
void admin_restore_sanctions(Hub *hub, const char *address, const Sanctions *sanctions);
/* Stores every ban and mute again, because a database that was replaced may lack them. */
void admin_store_all_sanctions(Hub *hub);
/* Call it once the store has deleted a private room. A look-up that was under way may have reopened
 * the room meanwhile. */
void admin_keep_closed(Hub *hub, const char *name);
