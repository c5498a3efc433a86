#include "server/rooms/members.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "server/rooms/broadcast.h"

static const char *const bot_names[MAX_PLAYERS] = {"Chip (bot)", "Bolt (bot)", "Gizmo (bot)",
                                                   "Pixel (bot)"};

static const char kicked_sentence[] = "You were kicked from the room.";

static void announce(Room *room, const char *name, const char *did)
{
    char sentence[NAME_SIZE + 64];
    snprintf(sentence, sizeof sentence, "%s %s.", name, did);
    broadcast_notice(room, sentence);
    env_log(room->env, "room \"%s\": \"%s\" %s", room->name, name, did);
}

static void count_spectator(Room *room, int change)
{
    room->audience.spectators += change;
    room->audience.needs_snapshot = true;
}

/* Empty for loopback, which tells nobody apart. */
static const char *address_of(const Session *session)
{
    return session->address->distance == DISTANCE_LOOPBACK ? "" : session->address->text;
}

static void attach(Room *room, Session *session, int id)
{
    session->room = room;
    session->seat = id;
    session->feed = FEED_NEEDS_SNAPSHOT;
    session->acked_tick = session->heard_tick = room->match.game.tick;
    list_append(&room->audience.sessions, &session->in_room, session);
    if (id == NOBODY) {
        session->visit = ++room->audience.last_visit;
        count_spectator(room, 1);
        return;
    }
    Seat *seat = &room->seats[id];
    seat->connected = true;
    TEXT_COPY(seat->address, address_of(session));
    seat->last_key_ms = room->env->now_ms;
    room_changed(room);
}

static void take_out(Session *session)
{
    Room *room = session->room;
    list_remove(&room->audience.sessions, &session->in_room);
    session->room = NULL;
    if (session->seat == NOBODY) {
        count_spectator(room, -1);
        return;
    }
    Seat *seat = &room->seats[session->seat];
    bool in_play = room->stage == ROOM_RUNNING && !room->match.game.players[session->seat].away;
    seat->in_world_until_ms = room->env->now_ms + (in_play ? DROPPED_STAYS_MS : 0);
    seat->connected = seat->silent = false;
    seat->held_until_ms = room->env->now_ms + room->env->config.seat_hold_ms;
    room_changed(room);
}

static Session *session_in_seat(const Room *room, int id)
{
    LIST_EACH (Session, session, &room->audience.sessions, in_room)
        if (session->seat == id)
            return session;
    return NULL;
}

/* Ends the session in a seat, if there is one. */
static void turn_out(Room *room, int id, ErrorCode code, const char *sentence)
{
    Session *session = session_in_seat(room, id);
    if (!session)
        return;
    take_out(session);
    session_fail(session, code, "%s", sentence);
}

static void free_seat(Room *room, int id)
{
    Seat *seat = &room->seats[id];
    /* A bot that only stood in for a moment is not one of the team. */
    if (seat->kind == SEAT_BOT && room->match.game.players[id].stats.score == 0 &&
        strcmp(room->match.credits[id], seat->name) == 0)
        room->match.credits[id][0] = '\0';
    match_leave(&room->match, id, seat->name);
    *seat = (Seat){.pauses = seat->pauses};
    room_changed(room);
}

static void vacate(Room *room, int id, const char *did)
{
    announce(room, room->seats[id].name, did);
    free_seat(room, id);
}

static void occupy(Room *room, int id, SeatKind kind, const char *name)
{
    Seat *seat = &room->seats[id];
    char *credit = room->match.credits[id];
    seat->arrival = seats_next_arrival(room->seats);
    seat->kind = kind;
    TEXT_COPY(seat->name, name);
    if (!room_is_between_games(room) && (kind == SEAT_PERSON || !credit[0]))
        text_copy(credit, NAME_SIZE, name);
    match_join(&room->match, id);
    room_changed(room);
}

void members_detach(Session *session)
{
    Room *room = session->room;
    take_out(session);
    if (session->seat != NOBODY)
        env_log(room->env, "room \"%s\": \"%s\" disconnected; the seat is held", room->name,
                session->name);
}

void members_leave(Session *session)
{
    Room *room = session->room;
    take_out(session);
    if (session->seat != NOBODY)
        vacate(room, session->seat, "left");
}

/* Behind one router or proxy, a ban on the address would keep out the others who share it. */
static bool is_shared(const Room *room, const char *address)
{
    bool shared = room->env->config.max_per_address == 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        shared |= strcmp(room->seats[id].address, address) == 0;
    return shared;
}

/* Once the person is out of the room. */
static void add_ban(Room *room, const char *name, const char *token, const char *address)
{
    Ban ban = {.until_ms = room->env->now_ms + KICK_BAN_MS};
    TEXT_COPY(ban.name, name);
    TEXT_COPY(ban.token, token);
    TEXT_COPY(ban.address, is_shared(room, address) ? "" : address);
    bans_add(&room->bans, &ban);
    room_changed(room);
}

void members_kick(Room *room, int id)
{
    Seat seat = room->seats[id];
    turn_out(room, id, ERROR_KICKED, kicked_sentence);
    vacate(room, id, "was kicked");
    add_ban(room, seat.name, seat.token, seat.address);
}

bool members_kick_spectator(Room *room, int visit)
{
    LIST_EACH (Session, session, &room->audience.sessions, in_room) {
        if (session->seat != NOBODY || session->visit != visit)
            continue;
        take_out(session);
        add_ban(room, session->name, "", address_of(session));
        session_fail(session, ERROR_KICKED, "%s", kicked_sentence);
        announce(room, session->name, "was kicked from among the spectators");
        return true;
    }
    return false;
}

bool members_hear(Session *session)
{
    Room *room = session->room;
    session->heard_tick = room->match.game.tick;
    if (session->seat == NOBODY || !room->seats[session->seat].silent)
        return false;
    room->seats[session->seat].silent = false;
    room_changed(room);
    return true;
}

bool members_notice_silence(Room *room)
{
    bool noticed = false;
    LIST_EACH (Session, session, &room->audience.sessions, in_room) {
        if (session->seat == NOBODY || !session->acks ||
            room->match.game.tick - session->heard_tick != DROP_AFTER_TICKS)
            continue;
        room->seats[session->seat].silent = noticed = true;
        room_changed(room);
    }
    return noticed;
}

static Admission admit_newcomer(Room *room, Session *session)
{
    /* A seat held in the lobby has no score to lose, and nobody idles during a pause. */
    Yielding yielding = {
        .bot = seats_count(room->seats, SEAT_BOT) > room->settings.bots,
        .absent = room->stage == ROOM_LOBBY,
        .idle_since_ms = room->stage == ROOM_PAUSED ? INT64_MIN : room->env->now_ms - IDLE_SEAT_MS};
    int id = seats_offer(room->seats, yielding);
    if (id == NOBODY)
        return REFUSED_NO_SEAT;
    turn_out(room, id, ERROR_IDLE, "You were away, so your seat went to a new player.");
    if (room->seats[id].kind == SEAT_PERSON)
        vacate(room, id, "was away, and lost the seat");
    else if (room->seats[id].kind == SEAT_BOT)
        free_seat(room, id);
    members_mark_away(room); /* so that any fall is owed by now */
    occupy(room, id, SEAT_PERSON, session->name);
    env_make_secret(room->env, room->seats[id].token, TOKEN_SIZE);
    env_log(room->env, "%s: takes seat %d in room \"%s\"", session->address->text, id, room->name);
    announce(room, session->name, "joined");
    attach(room, session, id);
    return ADMITTED;
}

static Admission admit_owner(Room *room, Session *session, int id)
{
    turn_out(room, id, ERROR_REPLACED, "Another connection has taken your seat.");
    TEXT_COPY(session->name, room->seats[id].name);
    announce(room, session->name, "is back");
    attach(room, session, id);
    return ADMITTED;
}

static Admission admit_spectator(Room *room, Session *session)
{
    if (room->audience.spectators >= MAX_SPECTATORS)
        return REFUSED_NO_VIEW;
    env_log(room->env, "%s: watches room \"%s\"", session->address->text, room->name);
    attach(room, session, NOBODY);
    return ADMITTED;
}

bool members_is_banned(const Room *room, const Session *session, const char *token)
{
    return bans_match(&room->bans, session->name, token, session->address->text, room->env->now_ms);
}

bool members_must_wait(Room *room, const Greeting *hello)
{
    if (hello->spectator || seats_find_own(room->seats, hello->token) != NOBODY)
        return false;
    for (const Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
        if (!seat->connected && !env_is_due(room->env, seat->in_world_until_ms))
            return true;
    return false;
}

Admission members_admit(Room *room, Session *session, const Greeting *hello)
{
    int own = hello->spectator ? NOBODY : seats_find_own(room->seats, hello->token);
    if (own != NOBODY)
        return admit_owner(room, session, own);
    if (members_is_banned(room, session, hello->token))
        return REFUSED_BANNED;
    return hello->spectator ? admit_spectator(room, session) : admit_newcomer(room, session);
}

void members_expire(Room *room)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind == SEAT_PERSON && !seat->connected &&
            env_is_due(room->env, seat->held_until_ms))
            vacate(room, id, "did not come back");
    }
}

void members_fill_with_bots(Room *room)
{
    const Seat *seats = room->seats;
    /* Some modes take two, so somebody who is alone gets a partner. */
    int people = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        people += seats[id].kind == SEAT_PERSON &&
                  (seats[id].connected || !room->match.game.players[id].away);
    people = people ? people : seats_count(seats, SEAT_PERSON);
    ModeId mode = room_is_between_games(room) ? room->settings.mode : room->match.game.mode;
    int wanted = max_int(room->settings.bots, people ? modes[mode].least_team - people : 0);
    for (int id = MAX_PLAYERS - 1; id >= 0; id--)
        if (seats[id].kind == SEAT_BOT && seats_count(seats, SEAT_BOT) > wanted)
            free_seat(room, id);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seats[id].kind == SEAT_FREE && seats_count(seats, SEAT_BOT) < wanted)
            occupy(room, id, SEAT_BOT, bot_names[id]);
}

static bool is_idle(const Room *room, const Seat *seat)
{
    if (room->stage == ROOM_PAUSED)
        return seat->last_key_ms + AWAY_AFTER_MS <= room->paused_ms;
    return !room_is_between_games(room) && env_is_due(room->env, seat->last_key_ms + AWAY_AFTER_MS);
}

bool members_mark_away(Room *room)
{
    bool anybody_here = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind != SEAT_PERSON)
            continue;
        bool dropped =
            seat->connected ? seat->silent : env_is_due(room->env, seat->in_world_until_ms);
        bool away = dropped || is_idle(room, seat);
        /* Tick lines show it by themselves. */
        if (away != room->match.game.players[id].away && !room_is_ticking(room))
            room_changed(room);
        match_set_away(&room->match, id, away);
        anybody_here |= !away;
    }
    return anybody_here;
}
