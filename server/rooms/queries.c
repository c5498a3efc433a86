#include "server/rooms/queries.h"

#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/terms/version.h"
#include "server/rooms/describe.h"

static void reply(Session *session, const ServerMessage *message)
{
    session_send(session, message);
    session_end(session);
}

RoomList queries_list_rooms(const Directory *directory)
{
    RoomList list = {.rooms = alloc_zeroed(min_int(directory->rooms.count, MAX_LISTED_ROOMS),
                                           sizeof(RoomSummary))};
    LIST_EACH (Room, room, &directory->rooms, in_directory)
        if (!room->unlisted && !room_is_empty(room) && list.total++ < MAX_LISTED_ROOMS)
            describe_summary(room, &list.rooms[list.count++]);
    return list;
}

void queries_send_rooms(Session *session, const Directory *directory)
{
    RoomList list = queries_list_rooms(directory);
    reply(session, &(ServerMessage){.type = SERVER_ROOMS, .rooms = list});
    free(list.rooms);
}

void queries_send_status(Session *session, const Directory *directory)
{
    const Env *env = session->env;
    ServerMessage message = {.type = SERVER_STATUS, .status.version = PACMATES_VERSION};
    ServerStatus *status = &message.status;
    status->uptime_s = (env->now_us - env->started_us) / 1000000;
    status->clients = session->addresses->connections - 1; /* not the one that asks */
    LIST_EACH (Room, room, &directory->rooms, in_directory) {
        status->rooms += !room_is_empty(room);
        status->players += seats_connected(room->seats);
        status->spectators += room->audience.spectators;
    }
    ticker_describe(&env->ticker, status);
    TEXT_COPY(status->storage_problem, env->storage_problem);
    reply(session, &message);
}

/* Where the page that begins at `start` ends: after the last whole table that fits it. */
static int page_end(const ScoreList *all, int start)
{
    int end = min_int(start + MAX_LISTED_SCORES, all->count);
    while (end < all->count && end > start + 1 &&
           scores_share_table(&all->scores[end - 1], &all->scores[end]))
        end--;
    return end;
}

void queries_send_scores(Session *session, const ScoreList *all, int wanted_page)
{
    if (!all) {
        session_fail(session, ERROR_STORAGE, "The scores can't be read. %s",
                     session->env->storage_problem);
        return;
    }
    int start = 0;
    for (int page = 0; page < wanted_page && start < all->count; page++)
        start = page_end(all, start);
    int end = page_end(all, start);
    ScoreList page = {.count = end - start,
                      .scores = end > start ? &all->scores[start] : NULL,
                      .more = end < all->count};
    reply(session, &(ServerMessage){.type = SERVER_SCORES, .scores = page});
}

void queries_keep_scores(KeptScores *kept, const ScoreList *all, Env *env)
{
    free(kept->list.scores);
    *kept = (KeptScores){0};
    if (!all || all->count <= MAX_LISTED_SCORES)
        return;
    kept->list =
        (ScoreList){.count = all->count, .scores = alloc_zeroed(all->count, sizeof(ScoreEntry))};
    memcpy(kept->list.scores, all->scores, all->count * sizeof(ScoreEntry));
    kept->until_ms = env->now_ms + KEEP_SCORES_MS;
    env_sweep_by(env, kept->until_ms);
}
