/* From a new connection to a place in a room: limits, version, key. */
#pragma once

#include "server/rooms/room_table.h"

typedef enum {
    GREETING_ACCEPTED,
    GREETING_KNOCKS,
    GREETING_REFUSED,   /* the session is ending */
    GREETING_MUST_WAIT, /* until the session's `retry_ms` */
} GreetingVerdict;

/* For a new connection: the one that must make way for it, or NULL. Connections that have not been
 * let in only borrow their places, so that silent ones can't lock anybody out. */
Session *admission_choose_evicted(const List *sessions, const Session *newcomer);
/* Judges a session's first message, which must be a hello or a query. */
GreetingVerdict admission_judge(const RoomTable *table, Session *session,
                                const ClientMessage *message);

/* The room that a hello asks for, or NULL if it is yet to be opened. */
Room *admission_find_room(const RoomTable *table, const Greeting *hello);
void admission_knock(RoomTable *table, Session *session, const Greeting *hello);
/* The leader's answer to a knock that may be over by now. */
void admission_answer_knock(Room *room, int visitor_id, bool admit);
/* Welcomes the session to its room, or else ends it. False if it must wait until its `retry_ms`. */
bool admission_join(RoomTable *table, Session *session, const Greeting *hello);
