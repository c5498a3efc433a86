#include "server/rooms/queries.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/terms/version.h"
#include "server/rooms/play/describe.h"

static void reply(Session *session, const ServerMessage *message)
{
    session_send(session, message);
    session_end(session);
}

static bool is_listed(const Room *room, const Greeting *query)
{
    if (!query) /* somebody must be there to answer a knock */
        return !room->unlisted && seats_leader(room->seats) != NOBODY;
    bool is_known =
        query->unlisted && !room_is_private(room) && strcmp(room->name, query->room) == 0;
    return (!room->unlisted || is_known) && !room_is_empty(room);
}

RoomList queries_list_rooms(const RoomTable *table, const Greeting *query)
{
    RoomList list = {
        .rooms = alloc_zeroed(min_int(table->rooms.count, MAX_LISTED_ROOMS), sizeof(RoomSummary))};
    LIST_EACH (Room, room, &table->rooms, in_table)
        if (is_listed(room, query) && list.total++ < MAX_LISTED_ROOMS)
            describe_summary(room, &list.rooms[list.count++]);
    return list;
}

void queries_send_rooms(Session *session, const RoomTable *table, const Greeting *query)
{
    RoomList list = queries_list_rooms(table, query);
    reply(session, &(ServerMessage){.type = SERVER_ROOMS, .rooms = list});
    free(list.rooms);
}

void queries_send_status(Session *session, const RoomTable *table)
{
    const Env *env = session->env;
    ServerMessage message = {.type = SERVER_STATUS, .status.version = PACMATES_VERSION};
    ServerStatus *status = &message.status;
    status->uptime_s = (env->now_us - env->started_us) / 1000000;
    status->clients = session->addresses->connections - 1; /* not the one that asks */
    LIST_EACH (Room, room, &table->rooms, in_table) {
        status->rooms += !room_is_empty(room);
        status->players += seats_connected(room->seats);
        status->spectators += room->audience.spectators;
    }
    ticker_describe(&env->ticker, status);
    TEXT_COPY(status->storage_problem, env->storage_problem);
    reply(session, &message);
}

void queries_send_scores(Session *session, const ScoreList *page)
{
    if (page)
        reply(session, &(ServerMessage){.type = SERVER_SCORES, .scores = *page});
    else
        session_fail(session, ERROR_STORAGE, "The scores can't be read. %s",
                     session->env->storage_problem);
}
