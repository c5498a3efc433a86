#include "server/rooms/people/kicks.h"

#include "common/base/text.h"
#include "server/rooms/people/members.h"
#include "server/rooms/people/spectators.h"

static const char kicked_sentence[] = "You were kicked from the room.";

/* Returns whether somebody else here has this name, with or without the number that makes it
 * unique. */
static bool has_namesake(const Room *room, const char *name)
{
    size_t length = strlen(name);
    bool found = seats_have_name(room->seats, name) || spectators_have_name(room, name);
    for (const Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
        found |= strncmp(seat->name, name, length) == 0 && seat->name[length] == ' ';
    return found;
}

/* The address is barred, unless the leader's own friends may be behind it. Those who have seats
 * keep them, by their tokens. */
static void bar(Room *room, const Session *leader, Ban ban)
{
    ban.is_shared =
        room->env->config.max_per_address == 0 || strcmp(ban.address, leader->address->text) == 0;
    if (has_namesake(room, ban.name))
        ban.name[0] = '\0';
    ban.until_ms = room->env->now_ms + KICK_BAN_MS;
    bans_add(&room->bans, &ban);
    room_changed(room);
}

static void kick_player(Room *room, const Session *leader, int id)
{
    Ban ban = {0};
    TEXT_COPY(ban.name, room->seats[id].name);
    TEXT_COPY(ban.token, room->seats[id].token);
    TEXT_COPY(ban.address, room->seats[id].address);
    members_turn_out(room, id, ERROR_KICKED, kicked_sentence);
    members_vacate(room, id, "was kicked");
    bar(room, leader, ban);
}

static void kick_spectator(Room *room, const Session *leader, Session *spectator)
{
    Ban ban = {.bars_watching = spectator->has_spoken};
    TEXT_COPY(ban.name, spectator->name);
    TEXT_COPY(ban.address, address_to_ban(spectator->address));
    spectator->has_spoken = false;
    members_take_out(spectator);
    session_fail(spectator, ERROR_KICKED, "%s", kicked_sentence);
    members_announce(room, ban.name, "was kicked from among the spectators");
    bar(room, leader, ban);
}

static void kick_departed(Room *room, const Session *leader, Departure *departure)
{
    Ban ban = {.bars_watching = departure->seat == NOBODY};
    TEXT_COPY(ban.name, departure->visitor.name);
    TEXT_COPY(ban.address, departure->address);
    *departure = (Departure){0};
    members_announce(room, ban.name, "was barred from the room");
    bar(room, leader, ban);
}

bool kick(Room *room, const Session *leader, int id, bool is_visitor)
{
    /* A player who leads only while the real leader reconnects must not be able to kick that
     * leader. */
    if (!is_visitor && room->seats[id].kind == SEAT_PERSON) {
        bool may = seat_outranks(&room->seats[leader->seat], &room->seats[id]);
        if (may)
            kick_player(room, leader, id);
        return may;
    }
    LIST_EACH (Session, session, &room->audience.sessions, in_room) {
        if (is_visitor && session->seat == NOBODY && session->visitor_id == id) {
            kick_spectator(room, leader, session);
            return true;
        }
    }
    for (int i = 0; i < MAX_DEPARTURES; i++) {
        Departure *departure = &room->audience.departures[i];
        if (departure->visitor.id && id == (is_visitor ? departure->visitor.id : departure->seat)) {
            kick_departed(room, leader, departure);
            return true;
        }
    }
    return false;
}
