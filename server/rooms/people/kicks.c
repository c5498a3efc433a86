#include "server/rooms/people/kicks.h"

#include "common/base/text.h"
#include "server/rooms/people/members.h"
#include "server/rooms/people/spectators.h"

static const char kicked_sentence[] = "You were kicked from the room.";

/* Whether somebody else here has this name, or asked for it and got it with a number. */
static bool has_namesake(const Room *room, const char *name)
{
    size_t length = strlen(name);
    bool found = seats_have_name(room->seats, name) || spectators_have_name(room, name);
    for (const Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
        found |= strncmp(seat->name, name, length) == 0 && seat->name[length] == ' ';
    return found;
}

/* The address is barred, unless the leader's own friends may be behind it. Anybody can take any
 * name, so that is barred only in its place. Those who have seats keep them, by their tokens. */
static void bar(Room *room, const Session *leader, Ban ban)
{
    if (room->env->config.max_per_address == 0 || strcmp(ban.address, leader->address->text) == 0)
        ban.address[0] = '\0';
    if (ban.address[0] || has_namesake(room, ban.name))
        ban.name[0] = '\0';
    ban.until_ms = room->env->now_ms + KICK_BAN_MS;
    bans_add(&room->bans, &ban);
    room_changed(room);
}

void kick_player(Room *room, const Session *leader, int id)
{
    Ban ban = {0};
    TEXT_COPY(ban.name, room->seats[id].name);
    TEXT_COPY(ban.token, room->seats[id].token);
    TEXT_COPY(ban.address, room->seats[id].address);
    members_turn_out(room, id, ERROR_KICKED, kicked_sentence);
    members_vacate(room, id, "was kicked");
    bar(room, leader, ban);
}

bool kick_spectator(Room *room, const Session *leader, int visitor_id)
{
    Audience *audience = &room->audience;
    Ban ban = {0};
    for (int i = 0; i < MAX_SPEAKERS && visitor_id > 0; i++) {
        if (audience->speakers[i].visitor.id != visitor_id)
            continue;
        TEXT_COPY(ban.name, audience->speakers[i].visitor.name);
        TEXT_COPY(ban.address, audience->speakers[i].address);
        audience->speakers[i] = (Speaker){0};
    }
    LIST_EACH (Session, session, &audience->sessions, in_room) {
        if (session->seat != NOBODY || session->visitor_id != visitor_id)
            continue;
        TEXT_COPY(ban.name, session->name);
        TEXT_COPY(ban.address, address_to_ban(session->address));
        session->has_spoken = false;
        members_take_out(session);
        session_fail(session, ERROR_KICKED, "%s", kicked_sentence);
    }
    if (!ban.name[0])
        return false;
    members_announce(room, ban.name, "was kicked from among the spectators");
    bar(room, leader, ban);
    return true;
}
