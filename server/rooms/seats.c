#include "server/rooms/seats.h"

#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/rooms/broadcast.h"

static const char *const bot_names[MAX_PLAYERS] = {"Chip (bot)", "Bolt (bot)", "Gizmo (bot)",
                                                   "Pixel (bot)"};

int seats_count(const Room *room, SeatKind kind)
{
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        count += room->seats[id].kind == kind;
    return count;
}

int seats_connected(const Room *room)
{
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        count += room->seats[id].session != NULL;
    return count;
}

int seats_leader(const Room *room)
{
    int leader = NOBODY;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (room->seats[id].session &&
            (leader == NOBODY || room->seats[id].arrival < room->seats[leader].arrival))
            leader = id;
    return leader;
}

static int first_seat(const Room *room, SeatKind kind)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (room->seats[id].kind == kind)
            return id;
    return NOBODY;
}

static void announce(Room *room, const Seat *seat, const char *did)
{
    char sentence[NAME_SIZE + 64];
    snprintf(sentence, sizeof sentence, "%s %s.", seat->name, did);
    broadcast_notice(room, sentence);
    hub_log(room->hub, "room \"%s\": \"%s\" %s", room->name, seat->name, did);
}

static void occupy(Room *room, int id, SeatKind kind, const char *name)
{
    Seat *seat = &room->seats[id];
    seat->kind = kind;
    seat->ready = false;
    seat->arrival = room->arrivals++;
    TEXT_COPY(seat->name, name);
    if (!room_is_between_games(room) && (kind == SEAT_PERSON || !seat->credit[0]))
        TEXT_COPY(seat->credit, name);
    game_remove_player(&room->game, id); /* a bot, if any */
    game_add_player(&room->game, id);
    room_changed(room);
}

static void free_seat(Room *room, int id)
{
    Seat *seat = &room->seats[id];
    if (seat->session) {
        seat->session->seat = NOBODY;
        room->spectators++;
    }
    seat->session = NULL;
    seat->kind = SEAT_FREE;
    seat->ready = false;
    room->commands[id] = NO_COMMAND;
    game_remove_player(&room->game, id);
    room_changed(room);
}

void seats_vacate(Room *room, int id, const char *did)
{
    free_seat(room, id);
    announce(room, &room->seats[id], did);
}

void seats_clear(Room *room)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        free_seat(room, id);
}

void seats_detach(Session *session)
{
    Room *room = session->room;
    LIST_REMOVE(session, roommates);
    session->room = NULL;
    if (session->seat == NOBODY) {
        room->spectators--;
        room->changed |= !room_is_ticking(room);
        return;
    }
    Seat *seat = &room->seats[session->seat];
    seat->session = NULL;
    seat->held_until_ms = room->hub->now_ms + room->hub->config.seat_hold_ms;
    room_changed(room);
    hub_log(room->hub, "room \"%s\": \"%s\" disconnected; the seat is held", room->name,
            seat->name);
}

void seats_kick(Room *room, int id, const Session *kicker)
{
    Session *kicked = room->seats[id].session;
    if (!room->bars)
        room->bars = alloc_zeroed(MAX_BARS, sizeof *room->bars);
    memmove(room->bars + 1, room->bars, (MAX_BARS - 1) * sizeof *room->bars);
    Bar *bar = &room->bars[0];
    bar->until_ms = room->hub->now_ms + KICK_BAR_MS;
    /* Behind one router or proxy, barring the address would bar the kicker's friends too. */
    bar->by_name =
        !kicked || kicked->address == kicker->address || room->hub->config.max_per_address == 0;
    TEXT_COPY(bar->text, bar->by_name ? room->seats[id].name : kicked->address->text);
    seats_vacate(room, id, "was kicked");
    if (kicked)
        session_fail(kicked, ERROR_KICKED, "You were kicked from room %s.", room->name);
}

static bool is_barred(const Room *room, const Session *session)
{
    for (int i = 0; room->bars && i < MAX_BARS; i++) {
        const Bar *bar = &room->bars[i];
        if (bar->until_ms > room->hub->now_ms &&
            strcmp(bar->text, bar->by_name ? session->name : session->address->text) == 0)
            return true;
    }
    return false;
}

static int find_own_seat(const Room *room, const Session *session, const char *token)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind == SEAT_PERSON &&
            (token[0] ? secrets_match(token, seat->token)
                      : seat->goes_by_name && strcmp(seat->name, session->name) == 0))
            return id;
    }
    return NOBODY;
}

/* A seat held in the lobby has nothing to lose, and a long idle one has had its chance. */
static int least_used_seat(const Room *room)
{
    int idlest = NOBODY;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (!seat->session && room->stage == ROOM_LOBBY)
            return id;
        bool idle = seat->session && room->stage != ROOM_PAUSED && id != seats_leader(room) &&
                    room->hub->now_ms - seat->last_key_ms >= IDLE_SEAT_MS;
        if (idle && (idlest == NOBODY || seat->last_key_ms < room->seats[idlest].last_key_ms))
            idlest = id;
    }
    return idlest;
}

static int make_space(Room *room)
{
    int id = first_seat(room, SEAT_FREE);
    if (id == NOBODY)
        id = first_seat(room, SEAT_BOT);
    if (id != NOBODY || (id = least_used_seat(room)) == NOBODY)
        return id;
    Session *idler = room->seats[id].session;
    seats_vacate(room, id, "was away, and lost the seat");
    if (idler)
        session_fail(idler, ERROR_IDLE, "You were away, so your seat went to a new player.");
    return id;
}

static bool seat_newcomer(Room *room, Session *session)
{
    int id = make_space(room);
    if (id == NOBODY) {
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has no free seat.", room->name);
        return false;
    }
    occupy(room, id, SEAT_PERSON, session->name);
    hub_make_secret(room->hub, room->seats[id].token, TOKEN_SIZE);
    session->seat = id;
    hub_log(room->hub, "%s: takes seat %d in room \"%s\"", session->address->text, id, room->name);
    announce(room, &room->seats[id], "joined");
    return true;
}

static void give_seat_back(Room *room, Session *session, int id)
{
    Seat *seat = &room->seats[id];
    if (seat->session)
        session_fail(seat->session, ERROR_REPLACED, "Another connection has taken your seat.");
    session->seat = id;
    TEXT_COPY(session->name, seat->name);
    room_changed(room);
    announce(room, seat, "is back");
}

static bool admit_spectator(Room *room, Session *session)
{
    if (room->spectators >= MAX_SPECTATORS) {
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has %d spectators.", room->name,
                     MAX_SPECTATORS);
        return false;
    }
    room->spectators++;
    room->changed |= !room_is_ticking(room); /* not worth a snapshot in mid-game */
    hub_log(room->hub, "%s: watches room \"%s\"", session->address->text, room->name);
    return true;
}

bool seats_admit(Room *room, Session *session, const Greeting *hello)
{
    int own_seat = hello->spectator ? NOBODY : find_own_seat(room, session, hello->token);
    if (own_seat != NOBODY) {
        give_seat_back(room, session, own_seat);
    } else if (is_barred(room, session)) {
        session_fail(session, ERROR_KICKED, "You were kicked from room %s a short while ago.",
                     room->name);
        return false;
    } else if (!(hello->spectator ? admit_spectator : seat_newcomer)(room, session)) {
        return false;
    }
    session->room = room;
    LIST_INSERT_HEAD(&room->sessions, session, roommates);
    if (session->seat != NOBODY) {
        room->seats[session->seat].session = session;
        room->seats[session->seat].goes_by_name = false;
        room->seats[session->seat].last_key_ms = room->hub->now_ms;
    }
    return true;
}

void seats_expire(Room *room)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind == SEAT_PERSON && !seat->session &&
            hub_is_due(room->hub, seat->held_until_ms))
            seats_vacate(room, id, "did not come back");
    }
}

void seats_fill_with_bots(Room *room)
{
    for (int id = MAX_PLAYERS - 1; id >= 0; id--)
        if (room->seats[id].kind == SEAT_BOT && seats_count(room, SEAT_BOT) > room->settings.bots)
            free_seat(room, id);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (room->seats[id].kind == SEAT_FREE && seats_count(room, SEAT_BOT) < room->settings.bots)
            occupy(room, id, SEAT_BOT, bot_names[id]);
}

static bool is_idle(const Room *room, const Seat *seat)
{
    if (room->stage == ROOM_PAUSED)
        return seat->last_key_ms + AWAY_AFTER_MS <= room->paused_ms;
    return !room_is_between_games(room) && hub_is_due(room->hub, seat->last_key_ms + AWAY_AFTER_MS);
}

bool seats_mark_away(Room *room)
{
    bool anybody_here = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind != SEAT_PERSON)
            continue;
        bool away = !seat->session || is_idle(room, seat);
        /* Tick lines show it by themselves. */
        if (away != room->game.players[id].away && !room_is_ticking(room))
            room_changed(room);
        game_set_away(&room->game, id, away);
        anybody_here |= !away;
    }
    return anybody_here;
}
