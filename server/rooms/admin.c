#include "server/rooms/admin.h"

#include "common/base/text.h"
#include "protocol/room_names.h"
#include "server/rooms/people/knocks.h"
#include "server/rooms/people/members.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/queries.h"
#include "server/rooms/saves/persist.h"
#include "server/rooms/table/room_update.h"

static void add_count(Buffer *reply, int count)
{
    fact_write(&(Fact){FACT_COUNT, .number = count}, reply);
}

static void add_person(Buffer *reply, Fact fact, const Room *room, const char *name,
                       const char *address)
{
    TEXT_COPY(fact.name, name);
    TEXT_COPY(fact.room, room->name);
    TEXT_COPY(fact.address, address);
    fact_write(&fact, reply);
}

static bool is_held(const Seat *seat)
{
    return seat->kind == SEAT_PERSON && !seat->connected;
}

/* A seat stores no address for a player on loopback, so all such seats count as 127.0.0.1. */
static const char *address_of_seat(const Seat *seat)
{
    return seat->address[0] ? seat->address : "127.0.0.1";
}

static void list_people(const Hub *hub, Buffer *reply)
{
    static const Fact player = {FACT_PERSON, .text = "player"};
    static const Fact spectator = {FACT_PERSON, .text = "spectator"};
    static const Fact knocker = {FACT_PERSON, .text = "knocking"};
    LIST_EACH (const Room, room, &hub->table.rooms, in_table) {
        LIST_EACH (const Session, session, &room->audience.sessions, in_room)
            add_person(reply, session->seat == NOBODY ? spectator : player, room, session->name,
                       session->address->text);
        LIST_EACH (const Session, session, &room->audience.knocks, in_room)
            add_person(reply, knocker, room, session->name, session->address->text);
        for (const Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
            if (is_held(seat))
                add_person(reply, (Fact){.kind = FACT_SEAT}, room, seat->name,
                           address_of_seat(seat));
    }
}

static void say(const Hub *hub, const char *text, Buffer *reply)
{
    LIST_EACH (Room, room, &hub->table.rooms, in_table)
        broadcast_notice(room, text);
    add_count(reply, hub->addresses.clients);
}

static void expel(Session *session)
{
    Room *room = session->room;
    session->has_spoken = false; /* so it is not kept among the watchers */
    members_take_out(session);
    session_refuse_for(session, SANCTION_BAN, NULL);
    if (session->seat != NOBODY)
        members_vacate(room, session->seat, "was banned");
    room_update(room);
}

/* The seats go too, so that their tokens open nothing from any other address. */
static void expel_all_at(Hub *hub, const PeerAddress *address)
{
    LIST_EACH (Session, session, &hub->sessions, in_hub)
        if (session->address == address && session->room && !session->is_host)
            expel(session);
    LIST_EACH (Room, room, &hub->table.rooms, in_table) {
        for (int id = 0; id < MAX_PLAYERS; id++) {
            const Seat *seat = &room->seats[id];
            if (is_held(seat) && !seat->is_host &&
                strcmp(address_of_seat(seat), address->text) == 0) {
                members_vacate(room, id, "was banned");
                room_update(room);
            }
        }
    }
    env_sweep_by(&hub->env, hub->env.now_ms);
}

static bool holds(const Hub *hub, const PeerAddress *address, Sanction sanction)
{
    return address->sanctions.until_s[sanction] > env_unix_time(&hub->env);
}

void admin_restore_sanctions(Hub *hub, const char *address, const Sanctions *sanctions)
{
    PeerAddress *peer = addresses_find_or_add(&hub->addresses, address);
    peer->sanctions = *sanctions;
    if (holds(hub, peer, SANCTION_BAN))
        expel_all_at(hub, peer);
}

static void store_sanctions(Hub *hub, const PeerAddress *address, int call)
{
    env_ask_store(&hub->env, &(StoreRequest){STORE_KEEP_SANCTIONS, address->text,
                                             .sanctions = address->sanctions, .call = call});
}

void admin_store_all_sanctions(Hub *hub)
{
    LIST_EACH (const PeerAddress, address, &hub->addresses.all, node)
        if (holds(hub, address, SANCTION_MUTE) || holds(hub, address, SANCTION_BAN))
            store_sanctions(hub, address, 0);
}

static void sanction(Hub *hub, const Order *order, int call, Buffer *reply)
{
    PeerAddress *address = addresses_find_or_add(&hub->addresses, order->address);
    address->sanctions.until_s[order->sanction] = order->until_s;
    if (order->text[0])
        TEXT_COPY(address->sanctions.name, order->text);
    env_log(&hub->env, "admin: %s is %s%s", address->text, order->until_s ? "" : "no longer ",
            order->sanction == SANCTION_BAN ? "banned" : "muted");
    int reached = 0;
    LIST_EACH (const Session, session, &hub->sessions, in_hub)
        reached += session->address == address && session->room && !session->is_host;
    add_count(reply, reached);
    if (holds(hub, address, SANCTION_BAN))
        expel_all_at(hub, address);
    store_sanctions(hub, address, call);
}

static void list_sanctions(const Hub *hub, Sanction kind, Buffer *reply)
{
    LIST_EACH (const PeerAddress, address, &hub->addresses.all, node) {
        if (!holds(hub, address, kind))
            continue;
        Fact fact = {FACT_SANCTION, .number = address->sanctions.until_s[kind]};
        TEXT_COPY(fact.address, address->text);
        TEXT_COPY(fact.name, address->sanctions.name);
        fact_write(&fact, reply);
    }
}

/* Returns whether the room was in memory. */
static bool close_room(Hub *hub, const char *name)
{
    Room *room = room_table_find(&hub->table, name);
    if (room)
        persist_unfinished_score(room);
    LIST_EACH (Session, session, &hub->sessions, in_hub) {
        char wanted[ROOM_SIZE];
        bool is_inside = room && session->room == room && !knocks_has(session);
        bool is_entering = session->status == SESSION_GREETING && session->store_knows_key &&
                           room_name_of_key(session->room_key, wanted) && strcmp(wanted, name) == 0;
        if (is_inside)
            members_take_out(session);
        if (is_inside || is_entering)
            session_fail(session, ERROR_CLOSED, "The server's operator has closed this room.");
    }
    if (room)
        room_table_close(&hub->table, room);
    return room != NULL;
}

static void delete_private_room(Hub *hub, const char *name, int call)
{
    env_ask_store(&hub->env, &(StoreRequest){STORE_KEEP_PRIVATE_ROOM, name, .call = call});
}

void admin_keep_closed(Hub *hub, const char *name)
{
    if (close_room(hub, name))
        delete_private_room(hub, name, 0);
}

static void forget(Hub *hub, const char *name, int call)
{
    env_ask_store(&hub->env, &(StoreRequest){STORE_FORGET_NAME, name, .call = call});
    /* A room that is showing the name among its results reads them again. */
    LIST_EACH (Room, room, &hub->table.rooms, in_table) {
        const Standings *standings = &room->match.standings;
        for (int i = 0; i < standings->row_count && room->status == ROOM_OVER; i++)
            if (strstr(standings->rows[i].names, name))
                persist_find_standings(room);
    }
}

static void measure(const Hub *hub, Buffer *reply)
{
    const Env *env = &hub->env;
    ServerStatus status = queries_status(hub);
    int64_t values[METRIC_COUNT] = {
        [METRIC_players] = status.players,
        [METRIC_spectators] = status.spectators,
        [METRIC_rooms] = status.rooms,
        [METRIC_connections] = hub->addresses.connections,
        [METRIC_ticks_total] = env->ticker.ticks,
        [METRIC_late_ticks_total] = env->ticker.late_ticks,
        [METRIC_received_bytes_total] = env->received_bytes,
        [METRIC_sent_bytes_total] = env->sent_bytes,
        [METRIC_store_failing] = env->storage_problem[0] != '\0',
    };
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        if (metric != METRIC_refusals_total && metric != METRIC_store_queue_length)
            fact_write(&(Fact){FACT_SAMPLE, .metric = metric, .number = values[metric]}, reply);
    for (int code = 0; code < ERROR_OTHER; code++) {
        Fact fact = {FACT_SAMPLE, .metric = METRIC_refusals_total, .number = env->refusals[code]};
        TEXT_COPY(fact.text, error_code_names[code]);
        fact_write(&fact, reply);
    }
}

bool admin_obey(Hub *hub, const Order *order, int call, Buffer *reply)
{
    switch (order->kind) {
    case ORDER_WHO:
        list_people(hub, reply);
        return true;
    case ORDER_SAY:
        say(hub, order->text, reply);
        return true;
    case ORDER_SANCTION:
        sanction(hub, order, call, reply);
        return false;
    case ORDER_LIST_SANCTIONS:
        list_sanctions(hub, order->sanction, reply);
        return true;
    case ORDER_CLOSE:
        add_count(reply, close_room(hub, order->text));
        if (room_name_is_private(order->text))
            delete_private_room(hub, order->text, call);
        return !room_name_is_private(order->text);
    case ORDER_FORGET:
        forget(hub, order->text, call);
        return false;
    case ORDER_METRICS:
        measure(hub, reply);
        return true;
    default:
        return true;
    }
}
