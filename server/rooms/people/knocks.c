#include "server/rooms/people/knocks.h"

static void wait_at_door(Room *room, Session *session)
{
    session->status = SESSION_KNOCKING;
    session->deadline_ms = room->env->now_ms + KNOCK_WAIT_MS;
    session->room = room;
    session->visitor_id = ++room->audience.last_visitor_id;
    list_append(&room->audience.knocks, &session->in_room, session);
    room_needs_snapshot(room);
    env_log(room->env, "%s: knocks at room \"%s\" as \"%s\"", session->address->text, room->name,
            session->name);
    session_send(session, &(ServerMessage){.type = SERVER_NOTICE,
                                           .notice = "You have knocked. Waiting to be let in."});
}

void knocks_add(Room *room, Session *session)
{
    /* The rate limit is checked first, and an unlisted room gets the same answer as a missing one.
     * So knocking is no way to find unlisted rooms. */
    if (!env_allows(session->env, &session->address->knocks, KNOCK_RATE))
        session_fail(session, ERROR_NOT_ADMITTED, "You have knocked too often; wait a minute.");
    else if (!room || room->unlisted || seats_leader(room->seats) == NOBODY)
        session_fail(session, ERROR_NOT_ADMITTED, "Nobody is there to let you in.");
    else if (room->audience.knocks.count >= MAX_KNOCKS)
        session_fail(session, ERROR_NOT_ADMITTED, "Too many are knocking; try again in a minute.");
    else
        wait_at_door(room, session);
}

bool knocks_has(const Session *session)
{
    return session->room && session->in_room.list == &session->room->audience.knocks;
}

void knocks_remove(Session *session)
{
    list_remove(&session->in_room);
    room_needs_snapshot(session->room);
    session->room = NULL;
}

void knocks_refuse_all(Room *room)
{
    LIST_EACH (Session, session, &room->audience.knocks, in_room) {
        knocks_remove(session);
        session_fail(session, ERROR_NOT_ADMITTED, "Everybody has left that room.");
    }
}
