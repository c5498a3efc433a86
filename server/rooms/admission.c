#include "server/rooms/admission.h"

#include "common/base/text.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/members.h"
#include "server/rooms/upkeep.h"

static bool limits_addresses(const Env *env)
{
    return env->config.max_per_address > 0;
}

void admission_check_limits(Session *session)
{
    const HubConfig *config = &session->env->config;
    if (session->addresses->clients > config->max_clients)
        session_fail(session, ERROR_SERVER_FULL, "The server is full: it takes %d clients.",
                     config->max_clients);
    else if (limits_addresses(session->env) && session->address->clients > config->max_per_address)
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "The server takes at most %d clients from one address.",
                     config->max_per_address);
}

/* An address gets one guess a second, however many connections it opens. A right key waits its
 * turn too, or a quick answer would give it away. */
static GreetingVerdict try_key(Session *session, const char *key)
{
    Env *env = session->env;
    if (limits_addresses(env) && !env_is_due(env, session->address->next_key_try_ms))
        return GREETING_MUST_WAIT;
    if (secrets_match(key, env->config.key))
        return GREETING_ACCEPTED;
    session->stage = SESSION_WRONG_KEY;
    session->deadline_ms = session->address->next_key_try_ms = env->now_ms + WRONG_KEY_DELAY_MS;
    env_sweep_by(env, session->deadline_ms);
    return GREETING_REFUSED;
}

GreetingVerdict admission_judge(Session *session, const ClientMessage *message)
{
    const Greeting *greeting = &message->greeting;
    if (message->type != CLIENT_HELLO && message->type != CLIENT_QUERY)
        session_fail(session, ERROR_BAD_MESSAGE, "The first message must be hello.");
    else if (greeting->protocol != PROTOCOL_VERSION)
        session_fail(session, ERROR_BAD_VERSION,
                     "This server speaks protocol version %d, and the client speaks version %d.",
                     PROTOCOL_VERSION, greeting->protocol);
    else if (!session->env->config.key)
        return GREETING_ACCEPTED;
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

Room *admission_find_room(const Directory *directory, const Greeting *hello)
{
    Room *room = directory_find(directory, room_name(hello));
    return room && !room_is_empty(room) ? room : NULL;
}

static Room *open_room(Directory *directory, Session *session, const Greeting *hello)
{
    Env *env = session->env;
    Room *empty = directory_find(directory, room_name(hello));
    if (empty)
        directory_close(directory, empty);
    if (limits_addresses(env) &&
        !allowance_take(&session->address->new_rooms, NEW_ROOM_RATE, env->now_ms)) {
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "Your address is opening rooms too fast; try again in a few seconds.");
        return NULL;
    }
    Room *room = directory_open(directory, room_name(hello), hello->unlisted);
    if (!room)
        session_fail(session, ERROR_SERVER_FULL, "The server is full: it takes %d rooms.",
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

static bool enter(Room *room, Session *session, const Greeting *hello)
{
    TEXT_COPY(session->name, hello->name[0] ? hello->name : "player");
    Admission admission = members_admit(room, session, hello);
    if (admission == REFUSED_BANNED)
        session_fail(session, ERROR_KICKED, "You were kicked from room %s a short while ago.",
                     room->name);
    else if (admission == REFUSED_NO_SEAT)
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has no free seat.", room->name);
    else if (admission == REFUSED_NO_VIEW)
        session_fail(session, ERROR_ROOM_FULL, "Room %s is full: it has %d spectators.", room->name,
                     MAX_SPECTATORS);
    return admission == ADMITTED;
}

void admission_join(Directory *directory, Session *session, const Greeting *hello)
{
    Env *env = session->env;
    Room *room = admission_find_room(directory, hello);
    if (!room && (room = open_room(directory, session, hello)))
        env_charge(env, &session->address->work);
    if (!room || !enter(room, session, hello))
        return;
    session->stage = SESSION_JOINED;
    session->deadline_ms = env->now_ms + SILENCE_LIMIT_MS;
    welcome(session);
    upkeep_settle(room);
    broadcast_catch_up(session);
    if (env->storage_problem[0])
        session_send(session, &(ServerMessage){.type = SERVER_NOTICE, .notice = STORAGE_NOTICE});
}
