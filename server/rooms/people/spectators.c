#include "server/rooms/people/spectators.h"

#include "common/base/text.h"

static Departure *find_departure(Audience *audience, const Session *session)
{
    for (int i = 0; i < MAX_DEPARTURES; i++)
        if (audience->departures[i].visitor.id &&
            strcmp(audience->departures[i].address, address_to_ban(session->address)) == 0)
            return &audience->departures[i];
    return NULL;
}

static Departure *oldest_departure(Audience *audience)
{
    Departure *oldest = audience->departures;
    for (int i = 1; i < MAX_DEPARTURES; i++)
        if (audience->departures[i].until_ms < oldest->until_ms)
            oldest = &audience->departures[i];
    return oldest;
}

/* An address keeps its visitor id, so a kick reaches it however fast it comes and goes. */
void departures_add(Room *room, const Session *session)
{
    Audience *audience = &room->audience;
    Departure *departure = find_departure(audience, session);
    int id = departure             ? departure->visitor.id
             : session->visitor_id ? session->visitor_id
                                   : ++audience->last_visitor_id;
    departure = departure ? departure : oldest_departure(audience);
    *departure = (Departure){
        .visitor.id = id, .seat = session->seat, .until_ms = room->env->now_ms + KICKABLE_MS};
    TEXT_COPY(departure->visitor.name, session->name);
    TEXT_COPY(departure->address, address_to_ban(session->address));
    audience->watchers_changed = true;
}

void departures_expire(Room *room)
{
    Audience *audience = &room->audience;
    for (int i = 0; i < MAX_DEPARTURES; i++) {
        if (audience->departures[i].visitor.id &&
            env_is_due(room->env, audience->departures[i].until_ms)) {
            audience->departures[i] = (Departure){0};
            audience->watchers_changed = true;
        }
    }
}

bool spectators_have_name(const Room *room, const char *name)
{
    LIST_EACH (const Session, session, &room->audience.sessions, in_room)
        if (session->seat == NOBODY && text_looks_same(session->name, name))
            return true;
    return false;
}
