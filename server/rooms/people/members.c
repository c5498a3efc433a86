#include "server/rooms/people/members.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "server/rooms/people/knocks.h"
#include "server/rooms/people/spectators.h"
#include "server/rooms/play/broadcast.h"

static const char *const bot_names[MAX_PLAYERS] = {"Chip (bot)", "Bolt (bot)", "Gizmo (bot)",
                                                   "Pixel (bot)"};

void members_announce(Room *room, const char *name, const char *did)
{
    char sentence[NAME_SIZE + 64];
    snprintf(sentence, sizeof sentence, "%s %s.", name, did);
    /* A name is text too, so coming and going must not be a way round the limit on chat. */
    if (env_allows(room->env, &room->audience.announcements, ANNOUNCEMENT_RATE))
        broadcast_notice(room, sentence);
    env_log(room->env, "room \"%s\": \"%s\" %s", room->name, name, did);
}

/* A seat's allowance runs down while it is held, and refills while its player is connected. So
 * connecting for a moment now and then keeps neither the seat nor its room. */
static void count_hold(const Room *room, Seat *seat)
{
    int64_t ms = room->env->now_ms - seat->changed_ms;
    if (seat->kind == SEAT_PERSON)
        seat->held_ms = seat->connected
                            ? max_int64(seat->held_ms - HOLD_REFILL_FACTOR * ms, 0)
                            : min_int64(seat->held_ms + ms, room->env->config.seat_hold_ms);
    seat->changed_ms = room->env->now_ms;
}

void members_note_address(const Session *session)
{
    Seat *seat = &session->room->seats[session->seat];
    if (session_sanctioned_s(session, seat->address, SANCTION_MUTE) > 0)
        TEXT_COPY(seat->muted_address, seat->address);
    TEXT_COPY(seat->address, address_to_ban(session->address));
    session->room->save.outdated = true;
}

static void attach(Room *room, Session *session, int id)
{
    session->room = room;
    session->seat = id;
    session->feed = FEED_NEW;
    session->acked_tick = session->heard_tick = room->match.game.tick;
    list_append(&room->audience.sessions, &session->in_room, session);
    if (id == NOBODY) {
        session->visitor_id = ++room->audience.last_visitor_id;
        room->audience.spectators++;
        room->audience.watchers_changed = true;
        return;
    }
    Seat *seat = &room->seats[id];
    count_hold(room, seat);
    seat->connected = true;
    seat->is_host |= session->is_host;
    members_note_address(session);
    seat->last_key_ms = room->env->now_ms;
    room_changed(room);
}

void members_take_out(Session *session)
{
    Room *room = session->room;
    if (knocks_has(session)) {
        knocks_remove(session);
        return;
    }
    list_remove(&session->in_room);
    session->room = NULL;
    if (session->seat == NOBODY) {
        room->audience.spectators--;
        room->audience.watchers_changed = true;
        if (session->has_spoken)
            departures_add(room, session);
        return;
    }
    Seat *seat = &room->seats[session->seat];
    bool in_play = room->status == ROOM_RUNNING && !room->match.game.players[session->seat].away;
    seat->in_world_until_ms = room->env->now_ms + (in_play ? DROPPED_STAYS_MS : 0);
    count_hold(room, seat);
    seat->connected = seat->silent = false;
    room_changed(room);
}

static Session *session_in_seat(const Room *room, int id)
{
    LIST_EACH (Session, session, &room->audience.sessions, in_room)
        if (session->seat == id)
            return session;
    return NULL;
}

void members_turn_out(Room *room, int id, ErrorCode code, const char *sentence)
{
    Session *session = session_in_seat(room, id);
    if (!session)
        return;
    members_take_out(session);
    session_fail(session, code, "%s", sentence);
}

static void free_seat(Room *room, int id)
{
    Seat *seat = &room->seats[id];
    match_leave(&room->match, id, seat);
    count_hold(room, seat);
    *seat = (Seat){.pauses = seat->pauses, .talk = seat->talk, .held_ms = seat->held_ms};
    room_changed(room);
}

/* Quick play sends strangers to the default room. So that room stays unlisted only while the player
 * who asked for that is there, and to the end of that game. Under `pacmates host` it stays as
 * the host chose. */
static bool is_open_to_all(const Room *room)
{
    return !room->env->config.host_key && strcmp(room->name, DEFAULT_ROOM) == 0;
}

static bool ranks_first(const Room *room, int id)
{
    for (const Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
        if (seat->kind == SEAT_PERSON && seat_outranks(seat, &room->seats[id]))
            return false;
    return true;
}

void members_vacate(Room *room, int id, const char *did)
{
    if (is_open_to_all(room) && ranks_first(room, id))
        room->is_listed_after_game = true;
    members_announce(room, room->seats[id].name, did);
    free_seat(room, id);
}

static void occupy(Room *room, int id, SeatKind kind, const char *name)
{
    Seat *seat = &room->seats[id];
    seat->arrival = seats_next_arrival(room->seats);
    seat->kind = kind;
    seat->changed_ms = room->env->now_ms;
    TEXT_COPY(seat->name, name);
    match_apply(&room->match, (GameInput){INPUT_JOIN, .player = id});
    room_changed(room);
}

void members_detach(Session *session)
{
    Room *room = session->room;
    members_take_out(session);
    if (session->seat != NOBODY)
        env_log(room->env, "room \"%s\": \"%s\" disconnected; the seat is held", room->name,
                session->name);
}

void members_leave(Session *session)
{
    Room *room = session->room;
    bool is_hasty = session->seat != NOBODY &&
                    room->env->now_ms < room->seats[session->seat].changed_ms + SHORT_STAY_MS;
    members_take_out(session);
    if (is_hasty)
        departures_add(room, session);
    if (session->seat != NOBODY)
        members_vacate(room, session->seat, "left");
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

/* A name that is taken gets a number. A spectator can take no name away from a player. */
static void make_name_unique(const Room *room, Session *session, bool spectator)
{
    char wanted[NAME_SIZE - sizeof " 2147483647"];
    TEXT_COPY(wanted, session->name);
    int number = spectator ? room->audience.last_visitor_id + 1 : 2;
    while (spectator ? spectators_have_name(room, session->name)
                     : seats_have_name(room->seats, session->name))
        snprintf(session->name, NAME_SIZE, "%s %d", wanted, number++);
}

static void admit_newcomer(Room *room, Session *session)
{
    /* A seat held in the lobby has no score to lose, and nobody idles during a pause. */
    Yielding yielding = {
        .bot = seats_count(room->seats, SEAT_BOT) > room->settings.bots,
        .absent = room->status == ROOM_LOBBY,
        .idle_since_ms = room->status == ROOM_PAUSED ? INT64_MIN : room->env->now_ms - IDLE_SEAT_MS,
        .guest = session->is_host};
    int id = seats_offer(room->seats, yielding);
    if (id == NOBODY ||
        (room->seats[id].kind == SEAT_BOT && config_pins_bots(&room->env->config))) {
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has no free seat.", room->name);
        return;
    }
    members_turn_out(room, id, ERROR_IDLE,
                     session->is_host ? "The room was full, so your seat went to the host."
                                      : "You were away, so your seat went to a new player.");
    if (room->seats[id].kind == SEAT_PERSON)
        members_vacate(room, id,
                       session->is_host ? "made way for the host" : "was away, and lost the seat");
    else if (room->seats[id].kind == SEAT_BOT)
        free_seat(room, id);
    members_mark_away(room); /* so that any fall is owed by now */
    occupy(room, id, SEAT_PERSON, session->name);
    env_make_secret(room->env, KEY_LETTERS, room->seats[id].token, TOKEN_SIZE);
    env_log(room->env, "%s: takes seat %d in room \"%s\" as \"%s\"", session->address->text, id,
            room->name, session->name);
    members_announce(room, session->name, "joined");
    attach(room, session, id);
}

static void admit_owner(Room *room, Session *session, int id)
{
    members_turn_out(room, id, ERROR_REPLACED, "Another connection has taken your seat.");
    TEXT_COPY(session->name, room->seats[id].name);
    env_log(room->env, "%s: returns to seat %d in room \"%s\" as \"%s\"", session->address->text,
            id, room->name, session->name);
    members_announce(room, session->name, "is back");
    attach(room, session, id);
}

static void admit_spectator(Room *room, Session *session)
{
    if (room->audience.spectators >= MAX_SPECTATORS) {
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has %d spectators.", room->name,
                     MAX_SPECTATORS);
        return;
    }
    env_log(room->env, "%s: watches room \"%s\" as \"%s\"", session->address->text, room->name,
            session->name);
    attach(room, session, NOBODY);
}

int64_t members_admit_after_ms(const Room *room, const Greeting *hello)
{
    int64_t after_ms = 0;
    if (hello->spectator || seats_find_own(room->seats, hello->token) != NOBODY)
        return after_ms;
    for (const Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
        if (!seat->connected)
            after_ms = max_int64(after_ms, seat->in_world_until_ms);
    return after_ms;
}

bool members_refuse_if_kicked(const Room *room, Session *session, const Greeting *hello)
{
    if (session->is_host || !bans_match(&room->bans, session, hello))
        return false;
    session_fail(session, ERROR_KICKED, "You were kicked from room %s a short while ago.",
                 room->name);
    return true;
}

bool members_admit(Room *room, Session *session, const Greeting *hello)
{
    /* It is for the host, or else for the first player, to say whether the room is listed. */
    bool decides =
        session->is_host || seats_count(room->seats, SEAT_PERSON) == 0 ||
        (is_open_to_all(room) && room_is_between_games(room) && seats_connected(room->seats) == 0);
    int own = hello->spectator ? NOBODY : seats_find_own(room->seats, hello->token);
    if (own != NOBODY) {
        admit_owner(room, session, own);
    } else {
        make_name_unique(room, session, hello->spectator);
        if (!members_refuse_if_kicked(room, session, hello))
            (hello->spectator ? admit_spectator : admit_newcomer)(room, session);
    }
    if (session->room && decides && !hello->spectator && !room_is_private(room)) {
        room->unlisted = hello->unlisted;
        room->is_listed_after_game = false;
    }
    return session->room != NULL;
}

void members_expire(Room *room)
{
    if (room->is_listed_after_game && room_is_between_games(room))
        room->unlisted = room->is_listed_after_game = false;
    departures_expire(room);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind == SEAT_PERSON && !seat->connected &&
            env_is_due(room->env,
                       seat->changed_ms + room->env->config.seat_hold_ms - seat->held_ms))
            members_vacate(room, id, "did not come back");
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
    int partners = config_pins_bots(&room->env->config) ? 0 : modes[mode].least_team - people;
    int wanted = people ? max_int(room->settings.bots, partners) : 0;
    for (int id = MAX_PLAYERS - 1; id >= 0; id--)
        if (seats[id].kind == SEAT_BOT && seats_count(seats, SEAT_BOT) > wanted)
            free_seat(room, id);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seats[id].kind == SEAT_FREE && seats_count(seats, SEAT_BOT) < wanted)
            occupy(room, id, SEAT_BOT, bot_names[id]);
}

static bool is_idle(const Room *room, const Seat *seat)
{
    if (room->env->config.lockstep)
        return false;
    if (room->status == ROOM_PAUSED)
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
        /* A ticking room needs no snapshot for this, since every tick line shows who is away. */
        if (away != room->match.game.players[id].away && !room_is_ticking(room))
            room_changed(room);
        match_set_away(&room->match, id, away);
        anybody_here |= !away;
    }
    return anybody_here;
}
