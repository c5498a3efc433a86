#include "server/rooms/admission.h"

#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/queries.h"
#include "server/rooms/seats.h"

static bool limits_addresses(const Hub *hub)
{
    return hub->config.max_per_address > 0;
}

void admission_check_limits(Session *session)
{
    const HubConfig *config = &session->hub->config;
    if (session->hub->client_count > config->max_clients)
        session_fail(session, ERROR_SERVER_FULL, "The server is full: it takes %d clients.",
                     config->max_clients);
    else if (limits_addresses(session->hub) && session->address->clients > config->max_per_address)
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "The server takes at most %d clients from one address.",
                     config->max_per_address);
}

/* Holding seats in lobbies is a courtesy, and must not let passers-by use the rooms up. */
static void trim_abandoned_lobbies(Hub *hub)
{
    Room *oldest = NULL;
    int count = 0;
    Room *room;
    TAILQ_FOREACH (room, &hub->rooms, siblings)
        if (room->stage == ROOM_LOBBY && LIST_EMPTY(&room->sessions) && count++ == 0)
            oldest = room;
    if (oldest && (count >= MAX_ABANDONED_LOBBIES || hub->room_count >= hub->config.max_rooms))
        room_close(oldest);
}

static Room *find_or_make_room(Session *session, const Greeting *hello)
{
    Hub *hub = session->hub;
    const char *name = hello->room[0] ? hello->room : DEFAULT_ROOM;
    Room *room = hub_find_room(hub, name);
    if (room && !room_is_empty(room))
        return room;
    if (room)
        room_close(room);
    if (limits_addresses(hub) &&
        !allowance_take(&session->address->new_rooms, NEW_ROOM_RATE, hub->now_ms)) {
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "Your address is opening rooms too fast; try again in a few seconds.");
        return NULL;
    }
    trim_abandoned_lobbies(hub);
    if (hub->room_count >= hub->config.max_rooms) {
        session_fail(session, ERROR_SERVER_FULL, "The server is full: it takes %d rooms.",
                     hub->config.max_rooms);
        return NULL;
    }
    return room_open(hub, name, hello->unlisted);
}

static void welcome(Session *session)
{
    Hub *hub = session->hub;
    ServerMessage message = {
        .type = SERVER_WELCOME,
        .welcome = {.protocol = PROTOCOL_VERSION,
                    .id = session->seat,
                    .tick_hz = TICKS_PER_SECOND,
                    .unit = UNITS_PER_TILE,
                    .maze_count = hub->catalog.choice_count},
    };
    if (session->seat == NOBODY)
        hub_make_secret(hub, message.welcome.token, TOKEN_SIZE); /* opens nothing */
    else
        TEXT_COPY(message.welcome.token, session->room->seats[session->seat].token);
    TEXT_COPY(message.welcome.room, session->room->name);
    memcpy(message.welcome.mazes, hub->catalog.choices, sizeof message.welcome.mazes);
    session_send(session, &message);
}

static void join(Session *session, const Greeting *hello)
{
    Hub *hub = session->hub;
    Room *room = find_or_make_room(session, hello);
    TEXT_COPY(session->name, hello->name[0] ? hello->name : "player");
    if (!room || !seats_admit(room, session, hello))
        return;
    session->stage = SESSION_JOINED;
    session->deadline_ms = hub->now_ms + SILENCE_LIMIT_MS;
    session->acked_tick = room->game.tick;
    session->feed = FEED_NEEDS_SNAPSHOT;
    welcome(session);
    room_settle(room);
    broadcast_catch_up(session);
    if (hub->storage_problem[0])
        session_send(session, &(ServerMessage){.type = SERVER_NOTICE, .notice = STORAGE_NOTICE});
}

/* An address gets one guess a second, however many connections it opens. A right key waits its
 * turn too, or a quick answer would give it away. */
static bool must_wait_to_try_key(Session *session)
{
    return limits_addresses(session->hub) &&
           !hub_is_due(session->hub, session->address->next_key_try_ms);
}

static bool key_is_right(Session *session, const char *key)
{
    Hub *hub = session->hub;
    if (secrets_match(key, hub->config.key))
        return true;
    session->stage = SESSION_WRONG_KEY;
    session->deadline_ms = session->address->next_key_try_ms = hub->now_ms + WRONG_KEY_DELAY_MS;
    hub_sweep_by(hub, session->deadline_ms);
    return false;
}

void admission_greet(Session *session, const ClientMessage *message)
{
    const Greeting *greeting = &message->greeting;
    bool needs_key = session->hub->config.key != NULL;
    if (message->type != CLIENT_HELLO && message->type != CLIENT_QUERY) {
        session_fail(session, ERROR_BAD_MESSAGE, "The first message must be hello.");
    } else if (greeting->protocol != PROTOCOL_VERSION) {
        session_fail(session, ERROR_BAD_VERSION,
                     "This server speaks protocol version %d, and the client speaks version %d.",
                     PROTOCOL_VERSION, greeting->protocol);
    } else if (needs_key && !greeting->key[0]) {
        session_fail(session, ERROR_BAD_KEY,
                     "This server needs a key: ask its host for the invite, KEY@ADDRESS.");
    } else if (needs_key && must_wait_to_try_key(session)) {
        session->stage = SESSION_HELD;
        session->held_greeting = alloc_zeroed(1, sizeof *message);
        *session->held_greeting = *message;
    } else if (needs_key && !key_is_right(session, greeting->key)) {
        return;
    } else if (message->type == CLIENT_QUERY) {
        queries_answer(session, greeting->topic);
    } else {
        join(session, greeting);
    }
}

void admission_resume(Session *session)
{
    if (must_wait_to_try_key(session))
        return;
    ClientMessage *greeting = session->held_greeting;
    session->held_greeting = NULL;
    session->stage = SESSION_GREETING;
    admission_greet(session, greeting);
    free(greeting);
}
