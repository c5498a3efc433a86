/* The ways into a room, the operator who shuts them, and the invariants on who gets where. */
#include <string.h>

#include "common/base/text.h"
#include "protocol/room_names.h"
#include "tests/simulation/world.h"

static Invite *find_invite(World *world, const char *key)
{
    for (Invite *invite = world->invites; invite < world->invites + KEPT_INVITES; invite++)
        if (key[0] && strcmp(invite->key, key) == 0)
            return invite;
    return NULL;
}

static void retire_invites(World *world, const char *room)
{
    for (Invite *invite = world->invites; invite < world->invites + KEPT_INVITES; invite++)
        invite->is_retired |= strcmp(invite->room, room) == 0;
}

/* A key that is seen for the first time retires the room's earlier ones. */
static void note_key(World *world, const Room *room)
{
    if (!room_is_private(room) || find_invite(world, room->key))
        return;
    retire_invites(world, room->name);
    Invite *invite = &world->invites[world->invite_count++ % KEPT_INVITES];
    *invite = (Invite){0};
    TEXT_COPY(invite->key, room->key);
    TEXT_COPY(invite->room, room->name);
}

static const Invite *recent_invite(World *world)
{
    int back = rng_below(&world->rng, min_int(world->invite_count, 4));
    return &world->invites[(world->invite_count - 1 - back) % KEPT_INVITES];
}

void choose_way_in(World *world, Greeting *hello, char token[SECRET_SIZE])
{
    enum { QUICK_PLAY, MORE_QUICK_PLAY, OPEN, INVITED, INVITED_TOO, PRYING, WAYS = 10 };
    int way = rng_below(&world->rng, WAYS);
    if (way <= OPEN) {
        hello->room[0] = '\0';
        hello->is_private = way == OPEN && !hello->spectator;
    } else if (way <= PRYING && world->invite_count > 0) {
        /* A key may come with the name of another room, and a name with the wrong key. */
        if (way != PRYING || rng_below(&world->rng, 2))
            TEXT_COPY(hello->key, recent_invite(world)->key);
        if (way != INVITED_TOO)
            TEXT_COPY(hello->room, way == PRYING ? recent_invite(world)->room : "");
    }
    /* The token of a seat in another room must not help. One who was never welcomed may hold a
     * token that it has borrowed itself, from any room. */
    const Client *other = &world->peers[rng_below(&world->rng, PEER_COUNT)].client;
    char wanted[ROOM_SIZE];
    if (!room_name_of_key(hello->key, wanted))
        TEXT_COPY(wanted, hello->room);
    bool borrows =
        way == PRYING && wanted[0] && other->welcomed && strcmp(other->greeting.room, wanted) != 0;
    text_copy(token, SECRET_SIZE, borrows ? other->token : "");
}

static bool is_under(const World *world, const char *address, Sanction sanction)
{
    return address[0] && world->sanctions[address[0] - 'A'].until_s[sanction] >
                             env_unix_time(&world->server.hub->env);
}

void check_welcome(World *world, const Greeting *hello, const Session *session)
{
    const Room *room = session->room;
    const char *server_key = world->server.config.key;
    bool by_token =
        session->seat != NOBODY && strcmp(room->seats[session->seat].token, hello->token) == 0;
    char wanted[ROOM_SIZE];
    bool has_room_key = room_name_of_key(hello->key, wanted);
    if (!has_room_key)
        TEXT_COPY(wanted, hello->room);
    world_require(world, !wanted[0] || strcmp(wanted, room->name) == 0,
                  "a hello for room %s led to room %s", wanted, room->name);
    world_require(world, room_is_private(room) == room_name_is_private(room->name),
                  "room %s is not as private as its name", room->name);
    if (by_token)
        return;
    const Invite *invite = find_invite(world, hello->key);
    bool may_enter = !server_key || strcmp(hello->key, server_key) == 0;
    if (room_is_private(room))
        may_enter = hello->is_private
                        ? may_enter && !find_invite(world, room->key)
                        : strcmp(hello->key, room->key) == 0 && !(invite && invite->is_retired);
    world_require(world, may_enter, "the key \"%s\" opened room %s", hello->key, room->name);
    world->tally->invited += has_room_key;
    if (wanted[0] || hello->is_private || hello->spectator)
        return;
    ModeId mode = room->match.game.mode;
    world_require(world,
                  room_is_between_games(room) || (mode != MODE_JOURNEY && mode != MODE_DAILY),
                  "quick play led into the middle of a %s", modes[mode].name);
    world->tally->quick_seats++;
}

void check_talk(const World *world, const Room *room, int seat)
{
    world_require(world,
                  seat == NOBODY || !is_under(world, room->seats[seat].address, SANCTION_MUTE),
                  "somebody who is muted was heard in room %s", room->name);
}

void check_door(World *world, const Room *room)
{
    note_key(world, room);
    bool has_banned = false;
    LIST_EACH (const Session, session, &room->audience.sessions, in_room)
        has_banned |= is_under(world, session->address->text, SANCTION_BAN);
    for (int id = 0; id < MAX_PLAYERS; id++)
        has_banned |= is_under(world, room->seats[id].address, SANCTION_BAN);
    world_require(world, !has_banned, "somebody who is banned is in room %s", room->name);
}

bool is_fairly_refused(World *world, const Greeting *hello, const char *sentence)
{
    const Invite *invite = find_invite(world, hello->key);
    if (strstr(sentence, "opens no room") || strstr(sentence, "has a new key"))
        return !invite || invite->is_retired;
    return strstr(sentence, "is private") && !invite;
}

void give_order(World *world)
{
    MemoryServer *server = &world->server;
    Order order = {.kind = rng_below(&world->rng, 4) ? ORDER_SANCTION : ORDER_CLOSE};
    if (order.kind == ORDER_SANCTION) {
        int address = rng_below(&world->rng, ADDRESS_COUNT);
        int seconds = rng_below(&world->rng, 4) ? 1 + rng_below(&world->rng, 60) : 0;
        order.address[0] = (char)('A' + address);
        order.sanction = rng_below(&world->rng, SANCTION_COUNT);
        order.until_s = seconds ? env_unix_time(&server->hub->env) + seconds : 0;
        world->sanctions[address].until_s[order.sanction] = order.until_s;
    } else {
        bool is_private = world->invite_count > 0 && rng_below(&world->rng, 2);
        TEXT_COPY(order.text, is_private ? recent_invite(world)->room : DEFAULT_ROOM);
        check_rooms(world); /* to learn its latest key */
        retire_invites(world, order.text);
    }
    Buffer reply = {0};
    hub_obey(server->hub, &order, 0, &reply, server->now_us);
    buffer_free(&reply);
    world->tally->orders++;
}
