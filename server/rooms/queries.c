#include "server/rooms/queries.h"

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/terms/version.h"
#include "server/rooms/report.h"
#include "server/rooms/seats.h"

static void reply(Session *session, const ServerMessage *message)
{
    session_send(session, message);
    session_end(session);
}

static void send_rooms(Session *session)
{
    RoomList list = {.rooms = alloc_zeroed(min_int(session->hub->room_count, MAX_LISTED_ROOMS),
                                           sizeof(RoomSummary))};
    const Room *room;
    TAILQ_FOREACH (room, &session->hub->rooms, siblings)
        if (!room->unlisted && !room_is_empty(room) && list.total++ < MAX_LISTED_ROOMS)
            report_summary(room, &list.rooms[list.count++]);
    reply(session, &(ServerMessage){.type = SERVER_ROOMS, .rooms = list});
    free(list.rooms);
}

static void send_status(Session *session)
{
    const Hub *hub = session->hub;
    ServerMessage message = {.type = SERVER_STATUS, .status.version = PACMATES_VERSION};
    ServerStatus *status = &message.status;
    status->uptime_s = (hub->now_us - hub->started_us) / 1000000;
    status->clients = hub->client_count - 1; /* not the one that asks */
    const Room *room;
    TAILQ_FOREACH (room, &hub->rooms, siblings) {
        status->rooms += !room_is_empty(room);
        status->players += seats_connected(room);
        status->spectators += room->spectators;
    }
    ticker_describe(&hub->ticker, status);
    TEXT_COPY(status->storage_problem, hub->storage_problem);
    reply(session, &message);
}

void queries_answer(Session *session, QueryTopic topic)
{
    Hub *hub = session->hub;
    if (topic == QUERY_ROOMS) {
        send_rooms(session);
    } else if (topic == QUERY_STATUS) {
        send_status(session);
    } else {
        session->stage = SESSION_AWAITING_SCORES;
        if (!hub->fetching_scores)
            hub->ports.fetch_scores(hub->ports.context);
        hub->fetching_scores = true;
    }
}

void queries_send_scores(Hub *hub, const ScoreList *scores)
{
    hub->fetching_scores = false;
    Session *session;
    LIST_FOREACH (session, &hub->sessions, siblings) {
        if (session->stage != SESSION_AWAITING_SCORES)
            continue;
        if (scores)
            reply(session, &(ServerMessage){.type = SERVER_SCORES, .scores = *scores});
        else
            session_fail(session, ERROR_STORAGE, "The scores can't be read. %s",
                         hub->storage_problem);
    }
}
