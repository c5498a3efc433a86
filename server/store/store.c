#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "server/store/rooms.h"
#include "server/store/scores.h"

enum { PURGE_EVERY_S = 60 };

/* While nobody is in a private room, it exists only as a row, so an invite can last for 30 days at
 * no cost in memory. */
#define STILL_OPEN "(used_at >= :now - 30 * 24 * 60 * 60)"
/* As with saves, a room that a running server has in use never expires, whatever another server's
 * clock says. */
#define PURGE_PRIVATE_ROOMS                                                                        \
    "DELETE FROM private_rooms WHERE NOT " STILL_OPEN " AND name NOT IN (SELECT name FROM rooms)"
#define PURGE_SANCTIONS "DELETE FROM sanctions WHERE max(muted_until, banned_until) <= :now"

static bool find_private_room(Store *store, StoreReply *reply)
{
    sqlite3_stmt *row = database_prepare(
        store, "SELECT room_key FROM private_rooms WHERE name = :key AND " STILL_OPEN,
        &reply->request);
    while (database_next_row(row))
        TEXT_COPY(reply->room_key, database_text(row, 0));
    return database_finish(store, row);
}

static bool keep_private_room(Store *store, StoreReply *reply)
{
    /* A request that names an opener is for a new room, which must not take over an old one. */
    static const char keep[] =
        "INSERT INTO private_rooms SELECT :key, :text, :opener, :asked_at WHERE :most_rooms = 0 OR"
        " :most_rooms > (SELECT count(*) FROM private_rooms"
        "                WHERE opener = :opener AND " STILL_OPEN ")"
        " ON CONFLICT DO UPDATE SET room_key = :text, used_at = :asked_at WHERE :opener = ''";
    const StoreRequest *request = &reply->request;
    if (request->text)
        return database_execute(store, keep, request) && find_private_room(store, reply);
    /* A save has the key too, and would bring the room back at the next start. */
    bool deleted = database_execute(store, "DELETE FROM rooms WHERE name = :key", request) &&
                   database_execute(store, "DELETE FROM private_rooms WHERE name = :key", request);
    reply->changed = sqlite3_changes(store->db);
    return deleted;
}

/* Bans and mutes hold for every server on the folder. */
static bool keep_sanctions(Store *store, StoreReply *reply)
{
    static const char keep[] =
        "INSERT OR REPLACE INTO sanctions VALUES (:key, :name, :muted_until, :banned_until)";
    return database_execute(store, keep, &reply->request) &&
           database_execute(store, PURGE_SANCTIONS, NULL);
}

const StoreKindRow store_kinds[] = {
    [STORE_SAVE_ROOM] = {.run = rooms_save},
    [STORE_ADD_SCORE] = {.run = scores_add, .is_urgent = true},
    [STORE_FIND_STANDINGS] = {.run = scores_find_standings},
    [STORE_READ_SCORES] = {.run = scores_read_page, .is_read = true, .is_urgent = true},
    [STORE_KEEP_PRIVATE_ROOM] = {.run = keep_private_room, .is_urgent = true},
    [STORE_FIND_PRIVATE_ROOM] = {.run = find_private_room, .is_read = true, .is_urgent = true},
    [STORE_KEEP_SANCTIONS] = {.run = keep_sanctions, .is_urgent = true},
    [STORE_FORGET_NAME] = {.run = scores_forget_name, .is_urgent = true},
};
_Static_assert(COUNT_OF(store_kinds) == STORE_KIND_COUNT, "every kind of request has a row");

/* Every call of the store ends here, so that the file is never left open. */
static bool end_call(Store *store, bool succeeded, Problem *problem)
{
    if (!store->read_only)
        database_disconnect(store);
    if (!succeeded)
        *problem = store->problem;
    return succeeded;
}

Store *store_open(const StoreConfig *config, Problem *problem)
{
    Store *store = alloc_zeroed(1, sizeof *store);
    /* The "./" keeps a folder called "file:..." from being read as a URI. */
    snprintf(store->folder, sizeof store->folder, "%s%s", *config->folder == '/' ? "" : "./",
             config->folder);
    TEXT_COPY(store->address, config->address);
    store->port = config->port;
    store->score_of_save = config->score_of_save;
    snprintf(store->path, sizeof store->path, "%s/pacmates.db", store->folder);
    store->read_only = config->read_only;
    store->may_be_empty = true;
    owner_init(&store->owner, store->folder, store->read_only);
    /* An empty write purges a read-only copy, which then shows the scores of expired saves too. */
    if (end_call(store, database_connect(store), problem) &&
        (!store->read_only || store_write(store, &(List){0}, problem)))
        return store;
    store_close(store);
    return NULL;
}

void store_announce_stop(Store *store)
{
    if (store)
        owner_announce_stop(&store->owner, store->port);
}

void store_close(Store *store)
{
    if (!store)
        return;
    database_disconnect(store);
    owner_release(&store->owner);
    scores_forget_bookmarks(store, 0);
    free(store->bookmarks);
    free(store);
}

bool store_was_replaced(Store *store)
{
    if (!store->replaced)
        return false;
    scores_forget_bookmarks(store, 0);
    store->replaced = false;
    return true;
}

bool store_kept_stray_wal(const Store *store)
{
    return store->kept_stray_wal;
}

static bool restore_sanctions(Store *store, SanctionsRestorer *restore, void *context)
{
    sqlite3_stmt *rows = database_prepare(
        store, "SELECT address, name, muted_until, banned_until FROM sanctions", NULL);
    while (database_next_row(rows)) {
        Sanctions sanctions = {.until_s = {[SANCTION_MUTE] = sqlite3_column_int64(rows, 2),
                                           [SANCTION_BAN] = sqlite3_column_int64(rows, 3)}};
        text_sanitize(database_text(rows, 1), sanctions.name, sizeof sanctions.name);
        restore(context, database_text(rows, 0), &sanctions);
    }
    return database_finish(store, rows);
}

bool store_restore(Store *store, RoomRestorer *room, SanctionsRestorer *sanctions, void *context,
                   Problem *problem)
{
    if (!owner_await_predecessor(&store->owner, store->port, problem))
        return false;
    bool restored = database_connect(store) && rooms_restore(store, room, context) &&
                    restore_sanctions(store, sanctions, context);
    return end_call(store, restored, problem);
}

void store_serialize(Store *store, Buffer *out)
{
    sqlite3_int64 length;
    char *bytes = alloc_checked(sqlite3_serialize(store->db, "main", &length, 0));
    buffer_append(out, bytes, (size_t)length);
    sqlite3_free(bytes);
}

static bool write_all(Store *store, const List *jobs)
{
    bool purging = time(NULL) - store->last_purge_s >= PURGE_EVERY_S;
    bool written =
        database_begin(store) &&
        (!purging || (rooms_purge(store) && database_execute(store, PURGE_PRIVATE_ROOMS, NULL) &&
                      database_execute(store, PURGE_SANCTIONS, NULL))) &&
        (!store->has_stale_rooms || rooms_drop_stale(store));
    LIST_EACH (StoreJob, job, jobs, node)
        written = written && store_kinds[job->reply.request.kind].run(store, &job->reply);
    if (!database_end(store, written))
        return false;
    if (purging)
        store->last_purge_s = time(NULL);
    store->has_stale_rooms = false;
    return true;
}

bool store_write(Store *store, const List *jobs, Problem *problem)
{
    return end_call(store, database_connect(store) && write_all(store, jobs), problem);
}

bool store_read(Store *store, StoreReply *reply)
{
    bool began = database_connect(store) && database_run(store, "BEGIN");
    bool succeeded = began && store_kinds[reply->request.kind].run(store, reply);
    if (began)
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return end_call(store, succeeded, &(Problem){""});
}
