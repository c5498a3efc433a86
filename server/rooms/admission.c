#include "server/rooms/admission.h"

#include <string.h>

#include "common/base/text.h"
#include "server/rooms/people/knocks.h"
#include "server/rooms/people/members.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/room_update.h"

static bool limits_addresses(const Env *env)
{
    return env->config.max_per_address > 0;
}

Session *admission_choose_evicted(const List *sessions, const Session *newcomer)
{
    const HubConfig *config = &newcomer->env->config;
    bool address_is_over = limits_addresses(newcomer->env) &&
                           address_strangers(newcomer->address) > config->max_per_address;
    if (!address_is_over &&
        newcomer->addresses->connections <= config->max_clients + config->spare_connections)
        return NULL;
    /* The oldest of the address that has the most. */
    Session *evicted = NULL;
    LIST_EACH (Session, session, sessions, in_hub)
        if (session->status != SESSION_JOINED && session->status != SESSION_ENDED &&
            (!evicted || address_strangers(session->address) > address_strangers(evicted->address)))
            evicted = session;
    return evicted;
}

/* A key as long as the server's own can't be guessed, so a right one never waits behind wrong ones.
 * At a shorter key an address gets few guesses, however many connections it opens. There a right
 * one waits its turn too, or a quick answer would give it away. */
static GreetingVerdict try_key(Session *session, const char *key)
{
    Env *env = session->env;
    bool guessable = strlen(env->config.key) < UNGUESSABLE_KEY_LETTERS;
    if (guessable && limits_addresses(env) && env->now_ms < session->address->next_key_try_ms) {
        session->retry_ms = session->address->next_key_try_ms;
        return GREETING_MUST_WAIT;
    }
    if (secrets_match(key, env->config.key))
        return GREETING_ACCEPTED;
    session->status = SESSION_WRONG_KEY;
    session->address->next_key_try_ms = env->now_ms + GUESS_GAP_MS;
    session->deadline_ms = env->now_ms + WRONG_KEY_DELAY_MS;
    env_sweep_by(env, session->deadline_ms);
    return GREETING_REFUSED;
}

static bool holds_knocked_seat(const RoomTable *table, const Greeting *hello)
{
    const Room *room = admission_find_room(table, hello);
    int id = room && !hello->spectator ? seats_find_own(room->seats, hello->token) : NOBODY;
    return id != NOBODY && room->seats[id].knocked;
}

GreetingVerdict admission_judge(const RoomTable *table, Session *session,
                                const ClientMessage *message)
{
    const Greeting *greeting = &message->greeting;
    const char *host_key = session->env->config.host_key;
    if (message->type != CLIENT_HELLO && message->type != CLIENT_QUERY) {
        session_fail(session, ERROR_BAD_MESSAGE, "The first message must be hello.");
        return GREETING_REFUSED;
    }
    session->is_host = host_key && secrets_match(greeting->key, host_key);
    if (greeting->protocol != PROTOCOL_VERSION)
        session_fail(session, ERROR_BAD_VERSION,
                     "This server speaks protocol version %d, and the client speaks version %d.",
                     PROTOCOL_VERSION, greeting->protocol);
    else if (!session->env->config.key || session->is_host ||
             (greeting->token[0] && holds_knocked_seat(table, greeting)))
        return GREETING_ACCEPTED;
    else if (!greeting->key[0] && greeting->knock && !greeting->spectator &&
             session->address->distance == DISTANCE_LAN)
        return GREETING_KNOCKS;
    else if (!greeting->key[0])
        session_fail(session, ERROR_BAD_KEY,
                     "This server needs a key: ask its host for the invite, KEY@ADDRESS.");
    else
        return try_key(session, greeting->key);
    return GREETING_REFUSED;
}

static const char *room_name(const Greeting *hello)
{
    return hello->room[0] ? hello->room : DEFAULT_ROOM;
}

Room *admission_find_room(const RoomTable *table, const Greeting *hello)
{
    Room *room = room_table_find(table, room_name(hello));
    return room && !room_is_empty(room) ? room : NULL;
}

static Room *open_room(RoomTable *table, Session *session, const Greeting *hello)
{
    Env *env = session->env;
    Room *empty = room_table_find(table, room_name(hello));
    if (empty)
        room_table_close(table, empty);
    if (limits_addresses(env) &&
        !rate_limiter_take(&session->address->new_rooms, NEW_ROOM_RATE, env->now_ms)) {
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "Your address is opening rooms too fast; try again in a few seconds.");
        return NULL;
    }
    if (limits_addresses(env) && !room_table_make_way_for(table, session->address->text)) {
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "%d games are waiting for your address to come back; try again in a minute.",
                     env->config.max_per_address);
        return NULL;
    }
    Room *room = room_table_open(table, room_name(hello), session->address->text, hello->unlisted);
    if (!room)
        session_fail(session, ERROR_SERVER_FULL, "The server is full: its limit of rooms is %d.",
                     env->config.max_rooms);
    return room;
}

static void welcome(Session *session)
{
    const Room *room = session->room;
    const Catalog *catalog = room->match.catalog;
    ServerMessage message = {
        .type = SERVER_WELCOME,
        .welcome = {.protocol = PROTOCOL_VERSION,
                    .id = session->seat,
                    .tick_hz = TICKS_PER_SECOND,
                    .unit = UNITS_PER_TILE,
                    .fixed_maze = catalog->fixed,
                    .maze_count = catalog->choice_count},
    };
    if (session->seat == NOBODY)
        env_make_secret(session->env, message.welcome.token, TOKEN_SIZE); /* opens nothing */
    else
        TEXT_COPY(message.welcome.token, room->seats[session->seat].token);
    TEXT_COPY(message.welcome.room, room->name);
    for (int i = 0; i < catalog->choice_count; i++)
        TEXT_COPY(message.welcome.mazes[i], catalog->choices[i].name);
    session_send(session, &message);
}

/* One who is taking a connection's place needs no further one. */
static bool fits_limits(Session *session, const Room *room, const Greeting *hello)
{
    const HubConfig *config = &session->env->config;
    int own = room && !hello->spectator ? seats_find_own(room->seats, hello->token) : NOBODY;
    if (session->is_host || (own != NOBODY && room->seats[own].connected))
        return true;
    if (session->addresses->clients >= config->max_clients)
        session_fail(session, ERROR_SERVER_FULL, "The server is full: its limit of clients is %d.",
                     config->max_clients);
    else if (limits_addresses(session->env) && session->address->clients >= config->max_per_address)
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "The server takes at most %d clients from one address.",
                     config->max_per_address);
    return session->status != SESSION_ENDED;
}

static void refuse(Session *session, const Room *room, Admission admission)
{
    if (admission == REFUSED_BANNED)
        session_fail(session, ERROR_KICKED, "You were kicked from room %s a short while ago.",
                     room->name);
    else if (admission == REFUSED_NO_SEAT)
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has no free seat.", room->name);
    else
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has %d spectators.", room->name,
                     MAX_SPECTATORS);
}

static void enter(Room *room, Session *session, const Greeting *hello)
{
    Admission admission = members_admit(room, session, hello);
    if (admission != ADMITTED) {
        refuse(session, room, admission);
        return;
    }
    if (session->status == SESSION_KNOCKING)
        room->seats[session->seat].knocked = true;
    session_let_in(session);
    welcome(session);
    room_update(room);
    broadcast_catch_up(session);
    if (room->env->storage_problem[0])
        session_send(session, &(ServerMessage){.type = SERVER_NOTICE, .notice = STORAGE_NOTICE});
}

static void take_wishes(Session *session, const Greeting *hello)
{
    TEXT_COPY(session->name, hello->name[0] ? hello->name : "player");
    session->wants_deltas = hello->wants_deltas;
}

bool admission_join(RoomTable *table, Session *session, const Greeting *hello)
{
    Room *room = admission_find_room(table, hello);
    /* It waits only once, so that whoever hangs up meanwhile can't keep it out. */
    session->retry_ms = room && !session->has_waited ? members_admit_after_ms(room, hello) : 0;
    session->has_waited = true;
    if (session->retry_ms > session->env->now_ms)
        return false;
    take_wishes(session, hello);
    if (!fits_limits(session, room, hello))
        return true;
    room = room ? room : open_room(table, session, hello);
    if (room)
        enter(room, session, hello);
    return true;
}

/* Whether the leader has let this one in already, with another at the same address. That counts
 * once. */
static bool take_companions_place(Room *room, const Session *session)
{
    LIST_EACH (Session, member, &room->audience.sessions, in_room) {
        if (member->address == session->address && strcmp(member->companion, session->name) == 0) {
            member->companion[0] = '\0';
            return true;
        }
    }
    return false;
}

static void let_knocker_in(Room *room, Session *session)
{
    static const Greeting newcomer = {0};
    session->status = SESSION_KNOCKING;
    if (fits_limits(session, room, &newcomer))
        enter(room, session, &newcomer);
}

void admission_knock(RoomTable *table, Session *session, const Greeting *hello)
{
    Room *room = admission_find_room(table, hello);
    take_wishes(session, hello);
    if (room && !room->unlisted && bans_match(&room->bans, session, hello)) {
        refuse(session, room, REFUSED_BANNED);
    } else if (room && take_companions_place(room, session)) {
        let_knocker_in(room, session);
    } else {
        TEXT_COPY(session->companion, hello->companion);
        knocks_add(room, session);
    }
    if (session->room)
        room_update(session->room);
}

void admission_answer_knock(Room *room, int visitor_id, bool admit)
{
    Session *session = knocks_find(room, visitor_id);
    if (!session)
        return;
    knocks_remove(session);
    if (!admit)
        session_fail(session, ERROR_NOT_ADMITTED, "You were not let in.");
    else
        let_knocker_in(room, session);
}
