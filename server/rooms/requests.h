/* What a client may ask for once it is in a room. */
#pragma once

#include "server/rooms/state/session.h"

/* Whether the request costs next to nothing, and so need not wait for its turn. Ask only once. */
bool requests_is_free(Session *session, const ClientMessage *message);
void requests_serve(Session *session, const ClientMessage *message);
