#include "server/store/rooms.h"

#include "server/store/scores.h"

/* Matches the saves that a stopped server left at the address and port of this one. */
#define LEFT_HERE                                                                                  \
    "(port = :port AND (address IN (:address, '') OR :address = '') AND NOT is_running(owner))"
/* A save lasts 15 minutes. A running server's never expire, whatever another's clock says. */
#define EXPIRED "(saved_at < :now - 15 * 60 AND NOT is_running(owner))"

bool rooms_save(Store *store, StoreReply *reply)
{
    static const char save[] =
        "INSERT INTO rooms (owner, port, address, saved_at, name, state)"
        " VALUES (:owner, :port, :address, :now, :key, :text)"
        " ON CONFLICT (owner, name) DO UPDATE SET saved_at = :now, state = :text";
    if (!reply->request.text)
        return database_execute(store, "DELETE FROM rooms WHERE owner = :owner AND name = :key",
                                &reply->request);
    if (!store->save_room)
        store->save_room = database_prepare(store, save, NULL);
    database_bind(store, store->save_room, &reply->request);
    database_next_row(store->save_room);
    return (store->save_room && sqlite3_reset(store->save_room) == SQLITE_OK) ||
           database_fail(store);
}

/* Stores the score of a save that will not be played on. The row begins with state and saved_at. */
static bool keep_score(Store *store, sqlite3_stmt *row)
{
    StoreRequest request = {.asked_at = sqlite3_column_int64(row, 1)};
    const char *json = database_text(row, 0);
    return !store->score_of_save(json, sqlite3_column_bytes(row, 0), &request.score) ||
           scores_insert(store, request);
}

#define DROP(condition) "DELETE FROM rooms WHERE " condition " RETURNING state, saved_at"

/* Offers each save that the SQL gives to `restore`, which may be NULL, and keeps the scores of
 * those that do not come back. */
static bool restore_or_score(Store *store, const char *sql, RoomRestorer *restore, void *context)
{
    sqlite3_stmt *rows = database_prepare(store, sql, NULL);
    bool kept = true;
    while (kept && database_next_row(rows)) {
        const char *json = database_text(rows, 0);
        kept = (restore &&
                restore(context, database_text(rows, 2), json, sqlite3_column_bytes(rows, 0))) ||
               keep_score(store, rows);
    }
    return database_finish(store, rows) && kept;
}

bool rooms_drop_stale(Store *store)
{
    return restore_or_score(store, DROP("owner = :owner OR " LEFT_HERE), NULL, NULL);
}

bool rooms_purge(Store *store)
{
    return restore_or_score(store, DROP(EXPIRED), NULL, NULL) &&
           database_run(store, "DELETE FROM servers WHERE NOT is_running(owner)");
}

bool rooms_restore(Store *store, RoomRestorer *restore, void *context)
{
    static const char count_unowned[] =
        "SELECT count(*) FROM rooms WHERE " LEFT_HERE " OR " EXPIRED;
    /* If two saves have one name, the older is dropped, or the next start would bring it back. */
    static const char drop_older[] =
        DROP("rowid IN (SELECT id FROM (SELECT rowid AS id, row_number() OVER"
             "  (PARTITION BY name ORDER BY saved_at DESC, rowid DESC) AS age"
             "  FROM rooms WHERE " LEFT_HERE ") WHERE age > 1)");
    static const char adopt[] =
        "UPDATE rooms SET owner = :owner, address = :address WHERE " LEFT_HERE;
    static const char own[] =
        "SELECT state, saved_at, name FROM rooms WHERE owner = :owner ORDER BY rowid";
    int64_t count = 0;
    if (!database_read_row(store, database_prepare(store, count_unowned, NULL), &count, 1))
        return false;
    return count == 0 || database_end(store, database_begin(store) && rooms_purge(store) &&
                                                 restore_or_score(store, drop_older, NULL, NULL) &&
                                                 database_execute(store, adopt, NULL) &&
                                                 restore_or_score(store, own, restore, context));
}
