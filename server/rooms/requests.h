/* What a client may ask for once it is in a room. */
#pragma once

#include "server/rooms/session.h"

/* False if the room has used up its budget of work, so that the request must wait. */
bool requests_serve(Session *session, const ClientMessage *message);
