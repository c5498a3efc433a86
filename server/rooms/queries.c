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

RoomList queries_list_rooms(const Hub *hub, const Greeting *query)
{
    const RoomTable *table = &hub->table;
    RoomList list = {
        .rooms = alloc_zeroed(min_int(table->rooms.count, MAX_LISTED_ROOMS), sizeof(RoomSummary))};
    LIST_EACH (Room, room, &table->rooms, in_table)
        if (is_listed(room, query) && list.total++ < MAX_LISTED_ROOMS)
            describe_summary(room, &list.rooms[list.count++]);
    return list;
}

ServerStatus queries_status(const Hub *hub)
{
    const Env *env = &hub->env;
    const Ticker *ticker = &env->ticker;
    ServerStatus status = {.version = PACMATES_VERSION,
                           .uptime_s = (env->now_us - env->started_us) / 1000000,
                           .clients = hub->addresses.connections - 1, /* not the one that asks */
                           .ticks = ticker->ticks,
                           .late_ticks = ticker->late_ticks,
                           .tick_us = ticker->running ? ticker->mean_us : 0,
                           .tick_max_us = ticker->running ? ticker->max_us : 0};
    LIST_EACH (const Room, room, &hub->table.rooms, in_table) {
        status.rooms += !room_is_empty(room);
        status.players += seats_connected(room->seats);
        status.spectators += room->audience.spectators;
    }
    TEXT_COPY(status.storage_problem, env->storage_problem);
    return status;
}

static void fetch_scores(Hub *hub, int page)
{
    if (!hub->fetching_scores)
        env_ask_store(&hub->env, &(StoreRequest){STORE_READ_SCORES, "", .page = page});
    hub->fetching_scores = true;
}

void queries_answer(Session *session, const Greeting *query)
{
    Hub *hub = session->hub;
    if (query->topic == QUERY_ROOMS) {
        RoomList list = queries_list_rooms(hub, query);
        reply(session, &(ServerMessage){SERVER_ROOMS, .rooms = list});
        free(list.rooms);
    } else if (query->topic == QUERY_STATUS) {
        reply(session, &(ServerMessage){SERVER_STATUS, .status = queries_status(hub)});
    } else {
        session->status = SESSION_AWAITING_SCORES;
        session->scores_page = query->page;
        fetch_scores(hub, query->page);
    }
}

void queries_send_scores(Hub *hub, const StoreReply *page)
{
    hub->fetching_scores = false;
    LIST_EACH (Session, session, &hub->sessions, in_hub) {
        if (session->status != SESSION_AWAITING_SCORES)
            continue;
        if (session->scores_page != page->request.page) {
            fetch_scores(hub, session->scores_page);
            continue;
        }
        if (page->failed)
            session_fail(session, ERROR_STORAGE, "The scores can't be read. %s",
                         hub->env.storage_problem);
        else
            reply(session, &(ServerMessage){SERVER_SCORES, .scores = page->scores});
        session_charge(session, NULL);
    }
}
