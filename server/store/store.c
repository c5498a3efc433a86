#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "server/store/private_rooms.h"
#include "server/store/rooms.h"
#include "server/store/sanctions.h"
#include "server/store/scores.h"

enum { PURGE_EVERY_S = 60 };

const StoreKindRow store_kinds[] = {
    [STORE_SAVE_ROOM] = {.run = rooms_save},
    [STORE_ADD_SCORE] = {.run = scores_add, .is_urgent = true},
    [STORE_FIND_STANDINGS] = {.run = scores_find_standings},
    [STORE_READ_SCORES] = {.run = scores_read_page, .is_read = true, .is_urgent = true},
    [STORE_KEEP_PRIVATE_ROOM] = {.run = private_rooms_keep, .is_urgent = true},
    [STORE_FIND_PRIVATE_ROOM] = {.run = private_rooms_find, .is_read = true, .is_urgent = true},
    [STORE_KEEP_SANCTIONS] = {.run = sanctions_keep, .is_urgent = true},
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
    owner_init(&store->owner);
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

static bool restore_all(Store *store, RoomRestorer *restore, void *context)
{
    int64_t count = 0;
    if (!database_connect(store) || !rooms_count_unowned(store, &count))
        return false;
    return count == 0 ||
           database_end(store, database_begin(store) && rooms_purge(store) && rooms_adopt(store) &&
                                   rooms_restore(store, restore, context));
}

bool store_restore_rooms(Store *store, RoomRestorer *restore, void *context, Problem *problem)
{
    return owner_await_predecessor(&store->owner, store->port, problem) &&
           end_call(store, restore_all(store, restore, context), problem);
}

bool store_restore_sanctions(Store *store, SanctionsRestorer *restore, void *context,
                             Problem *problem)
{
    return end_call(store, database_connect(store) && sanctions_restore(store, restore, context),
                    problem);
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
    bool written = database_begin(store) &&
                   (!purging ||
                    (rooms_purge(store) && private_rooms_purge(store) && sanctions_purge(store))) &&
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
