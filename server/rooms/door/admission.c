#include "server/rooms/door/admission.h"

#include <string.h>

#include "common/base/text.h"
#include "protocol/room_names.h"
#include "server/rooms/door/quick_play.h"
#include "server/rooms/people/knocks.h"
#include "server/rooms/people/members.h"
#include "server/rooms/people/old_clients.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/saves/upgrade.h"
#include "server/rooms/table/room_update.h"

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
    /* Evict the oldest waiting connection of the address that has the most of them. */
    Session *evicted = NULL;
    LIST_EACH (Session, session, sessions, in_hub)
        if (session->status != SESSION_JOINED && session->status != SESSION_ENDED &&
            (!evicted || address_strangers(session->address) > address_strangers(evicted->address)))
            evicted = session;
    return evicted;
}

/* Returns NULL if the room has to be opened first. An empty room counts as closed. */
static Room *find_room(const RoomTable *table, const char *name)
{
    Room *room = room_table_find(table, name);
    return room && !room_is_empty(room) ? room : NULL;
}

static Room *open_room(RoomTable *table, Session *session, const char *name, bool unlisted)
{
    Env *env = session->env;
    Room *empty = room_table_find(table, name);
    if (empty)
        room_table_close(table, empty);
    if (limits_addresses(env) && !env_allows(env, &session->address->new_rooms, NEW_ROOM_RATE)) {
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "Your address is opening rooms too fast; try again in a few seconds.");
        return NULL;
    }
    if (limits_addresses(env) && !room_table_make_way_for(table, session->address)) {
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "%d games are waiting for your address to come back; try again in a minute.",
                     env->config.max_per_address);
        return NULL;
    }
    Room *room = room_table_open(table, name, session->address, unlisted || session->room_key[0]);
    if (room)
        TEXT_COPY(room->key, session->room_key);
    else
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
                    .fixed_maze = room->env->config.maze != NULL,
                    .lockstep = room->env->config.lockstep,
                    .maze_count = catalog->choice_count},
    };
    if (session->seat == NOBODY)
        env_make_secret(session->env, KEY_LETTERS, message.welcome.token,
                        TOKEN_SIZE); /* opens nothing */
    else
        TEXT_COPY(message.welcome.token, room->seats[session->seat].token);
    TEXT_COPY(message.welcome.room, room->name);
    TEXT_COPY(message.welcome.room_key, room->key);
    /* Behind a proxy, every guest comes to the server that has quick play. */
    const HubConfig *config = &session->env->config;
    if (config->ssh_fingerprint && (!config->shares_rooms || room_name_is_quick(room->name)))
        TEXT_COPY(message.welcome.ssh, config->ssh_fingerprint);
    for (int i = 0; i < catalog->choice_count; i++)
        TEXT_COPY(message.welcome.mazes[i], catalog->choices[i].name);
    message.welcome.team_maze_count = catalog->team_choice_count;
    for (int i = 0; i < catalog->team_choice_count; i++)
        TEXT_COPY(message.welcome.team_mazes[i], catalog->team_choices[i].name);
    if (!config_clash(&room->env->config, MODE_JOURNEY))
        journey_plan_fill(&message.welcome.journey);
    session_send(session, &message);
}

/* Ends the session if it would pass a limit on clients. A player who replaces their own connection
 * adds no client, except to an address that is new. */
static bool fits_limits(Session *session, const Room *room, const Greeting *hello)
{
    const HubConfig *config = &session->env->config;
    int own = room && !hello->spectator ? seats_find_own(room->seats, hello->token) : NOBODY;
    bool replaces = own != NOBODY && room->seats[own].connected;
    if (session->is_host ||
        (replaces && strcmp(room->seats[own].address, address_to_ban(session->address)) == 0))
        return true;
    if (session->addresses->clients - replaces >= config->max_clients)
        session_fail(session, ERROR_SERVER_FULL, "The server is full: its limit of clients is %d.",
                     config->max_clients);
    else if (session_finds_full(session, session->address))
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "The server takes at most %d clients from one address.",
                     config->max_per_address);
    return session->status != SESSION_ENDED;
}

static void tell(Session *session, const char *notice_or_null)
{
    if (!notice_or_null)
        return;
    ServerMessage message = {.type = SERVER_NOTICE};
    TEXT_COPY(message.notice, notice_or_null);
    session_send(session, &message);
}

static void enter(Room *room, Session *session, const Greeting *hello)
{
    if (!old_client_can_follow(session, room)) {
        old_client_turn_away(session);
        return;
    }
    if (!members_admit(room, session, hello)) {
        room_update(room);
        return;
    }
    session_let_in(session);
    welcome(session);
    room_update(room);
    broadcast_catch_up(session);
    tell(session, upgrade_notice(room));
    tell(session, room->env->storage_problem[0] ? STORAGE_NOTICE : NULL);
}

static bool join(RoomTable *table, Session *session, const Greeting *hello, Grant grant)
{
    if (!grant.room[0])
        quick_play_choose(table, session, hello, grant.room);
    Room *room = find_room(table, grant.room);
    /* A newcomer waits only once, so that players who keep hanging up can't keep it out. */
    session->retry_ms = room && !session->has_waited ? members_admit_after_ms(room, hello) : 0;
    session->has_waited = true;
    if (session->retry_ms > session->env->now_ms)
        return false;
    if (!fits_limits(session, room, hello))
        return true;
    room = room ? room : open_room(table, session, grant.room, hello->unlisted);
    if (room && session->is_host)
        TEXT_COPY(table->home, room->name);
    if (room)
        enter(room, session, hello);
    return true;
}

/* Returns whether the leader has already admitted this person, as the second player named in a
 * knock from the same address. That admission can be used only once. */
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

static void knock(Room *room, Session *session, const Greeting *hello)
{
    if (room && !room->unlisted && members_refuse_if_kicked(room, session, hello))
        return;
    if (room && take_companions_place(room, session)) {
        let_knocker_in(room, session);
    } else {
        TEXT_COPY(session->companion, hello->companion);
        knocks_add(room, session);
    }
    if (session->room)
        room_update(session->room);
}

bool admission_enter(RoomTable *table, Session *session, const Greeting *hello, Grant grant)
{
    TEXT_COPY(session->name, hello->name[0] ? hello->name : "player");
    session->wants_deltas = hello->wants_deltas;
    session->shows_cards = hello->shows_cards;
    if (grant.kind != GRANT_KNOCK)
        return join(table, session, hello, grant);
    knock(find_room(table, grant.room[0] ? grant.room : DEFAULT_ROOM), session, hello);
    return true;
}

void admission_answer_knock(Room *room, int visitor_id, bool admit)
{
    LIST_EACH (Session, session, &room->audience.knocks, in_room) {
        if (session->visitor_id != visitor_id)
            continue;
        knocks_remove(session);
        if (admit)
            let_knocker_in(room, session);
        else
            session_fail(session, ERROR_NOT_ADMITTED, "You were not let in.");
        return;
    }
}
