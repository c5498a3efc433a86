/* From a new connection to a place in a room: limits, version, key. */
#pragma once

#include "server/rooms/directory.h"

typedef enum {
    GREETING_ACCEPTED,
    GREETING_REFUSED, /* the session is ending */
    GREETING_MUST_WAIT,
} GreetingVerdict;

void admission_check_limits(Session *session);
/* Judges a session's first message, which must be a hello or a query. */
GreetingVerdict admission_judge(Session *session, const ClientMessage *message);

/* The room that a hello asks for, or NULL if it is yet to be opened. */
Room *admission_find_room(const Directory *directory, const Greeting *hello);
/* Welcomes the session to its room, or else ends it. */
void admission_join(Directory *directory, Session *session, const Greeting *hello);
