/* From a new connection to a place in a room: limits, version, key. */
#pragma once

#include "server/rooms/session.h"

void admission_check_limits(Session *session);
/* A session's first message. */
void admission_greet(Session *session, const ClientMessage *message);
/* Looks at a held session's greeting again. */
void admission_resume(Session *session);
