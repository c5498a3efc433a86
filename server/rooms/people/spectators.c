#include "server/rooms/people/spectators.h"

#include "common/base/text.h"

/* Behind loopback there may be many people, who can only be told apart by name. */
static Speaker *find_speaker(Audience *audience, const Session *session)
{
    const char *address = address_to_ban(session->address);
    for (Speaker *speaker = audience->speakers; speaker < audience->speakers + MAX_SPEAKERS;
         speaker++)
        if (speaker->visitor.id && strcmp(speaker->address, address) == 0 &&
            (address[0] || strcmp(speaker->visitor.name, session->name) == 0))
            return speaker;
    return NULL;
}

static Speaker *oldest_speaker(Audience *audience)
{
    Speaker *oldest = audience->speakers;
    for (int i = 1; i < MAX_SPEAKERS; i++)
        if (audience->speakers[i].until_ms < oldest->until_ms)
            oldest = &audience->speakers[i];
    return oldest;
}

/* One who comes back keeps its number, so a kick reaches it however fast it comes and goes. */
void spectators_add(Session *session)
{
    Audience *audience = &session->room->audience;
    Speaker *speaker = find_speaker(audience, session);
    session->visitor_id = speaker ? speaker->visitor.id : ++audience->last_visitor_id;
    session->has_spoken = speaker != NULL;
    if (speaker)
        *speaker = (Speaker){0};
    audience->spectators++;
    audience->watchers_changed = true;
}

void spectators_remove(Room *room, const Session *session)
{
    Audience *audience = &room->audience;
    audience->spectators--;
    audience->watchers_changed = true;
    if (!session->has_spoken)
        return;
    Speaker *speaker = oldest_speaker(audience);
    *speaker = (Speaker){.visitor.id = session->visitor_id,
                         .until_ms = room->env->now_ms + SPEAKER_STAYS_MS};
    TEXT_COPY(speaker->visitor.name, session->name);
    TEXT_COPY(speaker->address, address_to_ban(session->address));
}

void spectators_expire(Room *room)
{
    Audience *audience = &room->audience;
    for (int i = 0; i < MAX_SPEAKERS; i++) {
        if (audience->speakers[i].visitor.id &&
            env_is_due(room->env, audience->speakers[i].until_ms)) {
            audience->speakers[i] = (Speaker){0};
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
