#include "server/rooms/door/grant.h"

#include "common/base/text.h"
#include "protocol/room_names.h"

static GrantKind refuse_key(Session *session)
{
    Env *env = session->env;
    session->status = SESSION_WRONG_KEY;
    session->deadline_ms = env->now_ms + WRONG_KEY_DELAY_MS;
    env_sweep_by(env, session->deadline_ms);
    return GRANT_NOTHING;
}

/* A key as long as those that the server makes can't be guessed, so the right key is accepted at
 * once. With a shorter key an address gets few guesses, however many connections it opens. Then the
 * right key waits its turn too, or a quick answer would give it away. */
static GrantKind try_server_key(Session *session, const char *key)
{
    Env *env = session->env;
    bool guessable = strlen(env->config.key) < UNGUESSABLE_KEY_LETTERS;
    if (guessable && env->config.max_per_address &&
        env->now_ms < session->address->next_key_try_ms) {
        session->retry_ms = session->address->next_key_try_ms;
        return GRANT_LATER;
    }
    if (secrets_match(key, env->config.key))
        return GRANT_SERVER;
    session->address->next_key_try_ms = env->now_ms + GUESS_GAP_MS;
    return refuse_key(session);
}

static GrantKind await_store(Session *session, const StoreRequest *request)
{
    session->env->work += WORK_OF_LOOK_UP;
    session->retry_ms = HUB_NEVER;
    env_ask_store(session->env, request);
    return GRANT_LATER;
}

/* A room that is in memory has its newest key. For any other room the store must be asked. */
static GrantKind try_room_key(const RoomTable *table, Session *session, const char *name)
{
    const Room *room = room_table_find(table, name);
    if (room)
        return secrets_match(session->room_key, room->key) ? GRANT_ROOM : refuse_key(session);
    if (session->store_knows_key)
        return GRANT_ROOM;
    return await_store(session, &(StoreRequest){.kind = STORE_FIND_PRIVATE_ROOM, .key = name});
}

/* Once the store has the new room, the hello goes on as if it had come with that room's key. */
static GrantKind open_private_room(Session *session, const Greeting *hello)
{
    Env *env = session->env;
    if (env->storage_problem[0]) {
        session_fail(session, ERROR_STORAGE,
                     "The server can't save just now, so it can't open a private room.");
        return GRANT_NOTHING;
    }
    char route[ROUTE_SIZE];
    room_route("", "", route);
    env_make_secret(env, KEY_LETTERS, session->room_key, ROOM_KEY_SIZE);
    memcpy(session->room_key, hello->route[0] ? hello->route : route, ROUTE_SIZE - 1);
    session->room_key[ROOM_ID_LETTERS] = '-';
    char name[ROOM_SIZE];
    room_name_of_key(session->room_key, name);
    StoreRequest request = {STORE_KEEP_PRIVATE_ROOM, name, .text = session->room_key,
                            .most_rooms = env->config.max_per_address};
    TEXT_COPY(request.opener, session->address->text);
    return await_store(session, &request);
}

void grant_take_reply(Session *session, const StoreReply *reply)
{
    char name[ROOM_SIZE];
    if (session->status != SESSION_GREETING || session->retry_ms != HUB_NEVER ||
        !room_name_of_key(session->room_key, name) || strcmp(name, reply->request.key) != 0)
        return;
    session->retry_ms = 0;
    session->store_knows_key = secrets_match(session->room_key, reply->room_key);
    if (reply->failed)
        session_fail(session, ERROR_STORAGE, "The server can't look that room up just now.");
    else if (!session->store_knows_key && reply->request.opener[0])
        session_fail(session, ERROR_ADDRESS_LIMIT,
                     "Your address has %d private rooms. Each closes 30 days after its last game.",
                     reply->request.most_rooms);
    else if (!session->store_knows_key)
        refuse_key(session);
}

/* A bot may come back with its token and, as at first, with no room. */
static const Room *room_of_token(RoomTable *table, const char *name, const char *token)
{
    if (name[0]) {
        const Room *room = room_table_find(table, name);
        return room && seats_find_own(room->seats, token) != NOBODY ? room : NULL;
    }
    table->env->work += table->rooms.count / WORK_SEARCHED_ROOMS;
    LIST_EACH (const Room, room, &table->rooms, in_table)
        if (seats_find_own(room->seats, token) != NOBODY)
            return room;
    return NULL;
}

static GrantKind judge_server_key(Session *session, const Greeting *greeting)
{
    if (!session->env->config.key || session->is_host)
        return GRANT_SERVER;
    if (greeting->key[0])
        return try_server_key(session, greeting->key);
    if (greeting->knock && !greeting->spectator && session->address->distance == DISTANCE_LAN)
        return GRANT_KNOCK;
    session_fail(session, ERROR_BAD_KEY,
                 "This server needs a key: ask its host for the invite, KEY@ADDRESS.");
    return GRANT_NOTHING;
}

static GrantKind judge_hello(RoomTable *table, Session *session, const Greeting *hello,
                             char name[ROOM_SIZE])
{
    const char *server_key = session->env->config.key;
    bool has_room_key = !(server_key && secrets_match(hello->key, server_key)) &&
                        room_name_of_key(hello->key, name);
    if (has_room_key)
        TEXT_COPY(session->room_key, hello->key);
    else
        has_room_key = room_name_of_key(session->room_key, name);
    /* A token outlasts a change of key, and stands in for the key after a knock. */
    const Room *own = hello->token[0] && !hello->spectator && !hello->is_private
                          ? room_of_token(table, name, hello->token)
                          : NULL;
    if (own) {
        text_copy(name, ROOM_SIZE, own->name);
        return GRANT_ROOM;
    }
    if (has_room_key)
        return try_room_key(table, session, name);
    GrantKind kind = judge_server_key(session, hello);
    if (kind == GRANT_SERVER && room_name_is_private(name)) {
        session_fail(session, ERROR_BAD_KEY, "That room is private: ask for its own invite.");
        return GRANT_NOTHING;
    }
    return kind == GRANT_SERVER && hello->is_private ? open_private_room(session, hello) : kind;
}

Grant grant_judge(RoomTable *table, Session *session, const ClientMessage *message)
{
    const Greeting *greeting = &message->greeting;
    const char *host_key = session->env->config.host_key;
    Grant grant = {GRANT_NOTHING, ""};
    if (message->type != CLIENT_HELLO && message->type != CLIENT_QUERY) {
        session_fail(session, ERROR_BAD_MESSAGE, "The first message must be hello.");
        return grant;
    }
    session->is_host = host_key && secrets_match(greeting->key, host_key);
    if (session_refuse_for(session, SANCTION_BAN, NULL))
        return grant;
    TEXT_COPY(grant.room, greeting->room);
    if (greeting->protocol != PROTOCOL_VERSION)
        session_fail(session, ERROR_BAD_VERSION,
                     "This server speaks protocol version %d, and the client speaks version %d.",
                     PROTOCOL_VERSION, greeting->protocol);
    else if (message->type == CLIENT_QUERY)
        grant.kind = judge_server_key(session, greeting);
    else
        grant.kind = judge_hello(table, session, greeting, grant.room);
    return grant;
}
