/* What a client may ask for once it is in a room. */
#pragma once

#include "server/rooms/session.h"

void requests_handle(Session *session, const ClientMessage *message);
