#include "server/store/rooms.h"

#include <time.h>

#include "server/store/scores.h"

enum { SAVED_ROOM_LIFE_S = 15 * 60 };

/* Matches the saves that a stopped server left at the address and port of this one. */
#define LEFT_HERE "(port = ?2 AND (address IN (?3, '') OR ?3 = '') AND NOT is_running(owner))"
/* A running server's saves never expire, whatever another server's clock says. */
#define EXPIRED "(saved_at < ?4 AND NOT is_running(owner))"

/* In every statement here ?1 is the owner, ?2 the port, ?3 the address and ?4 the time. */
static void bind_server(const Store *store, sqlite3_stmt *statement, int64_t time_s)
{
    sqlite3_bind_int(statement, 1, store->owner.id);
    sqlite3_bind_int(statement, 2, store->port);
    sqlite3_bind_text(statement, 3, store->address, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 4, time_s);
}

/* Here the time is the one before which a save has expired. */
static sqlite3_stmt *prepare(Store *store, const char *sql)
{
    sqlite3_stmt *statement = database_prepare(store, sql);
    bind_server(store, statement, time(NULL) - SAVED_ROOM_LIFE_S);
    return statement;
}

static bool save(Store *store, const char *name, const char *json)
{
    static const char sql[] = "INSERT INTO rooms (owner, port, address, saved_at, name, state)"
                              " VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                              " ON CONFLICT (owner, name) DO UPDATE SET saved_at = ?4, state = ?6";
    if (!store->save_room)
        store->save_room = database_prepare(store, sql);
    bind_server(store, store->save_room, time(NULL));
    sqlite3_bind_text(store->save_room, 5, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(store->save_room, 6, json, -1, SQLITE_STATIC);
    database_next_row(store->save_room);
    return (store->save_room && sqlite3_reset(store->save_room) == SQLITE_OK) ||
           database_fail(store);
}

static bool forget(Store *store, const char *name)
{
    sqlite3_stmt *statement = prepare(store, "DELETE FROM rooms WHERE owner = ?1 AND name = ?5");
    sqlite3_bind_text(statement, 5, name, -1, SQLITE_STATIC);
    return database_execute(store, statement);
}

bool rooms_save(Store *store, StoreReply *reply)
{
    const StoreRequest *request = &reply->request;
    return request->text ? save(store, request->key, request->text) : forget(store, request->key);
}

bool rooms_count_unowned(Store *store, int64_t *count)
{
    sqlite3_stmt *statement =
        prepare(store, "SELECT count(*) FROM rooms WHERE " LEFT_HERE " OR " EXPIRED);
    return database_read_row(store, statement, count, 1);
}

/* Stores the score of a save that will not be played on. The row begins with state and saved_at. */
static bool keep_score(Store *store, sqlite3_stmt *row)
{
    GameScore score;
    const char *json = database_text(row, 0);
    if (!store->score_of_save(json, sqlite3_column_bytes(row, 0), &score))
        return true;
    score.entry.ended_at = sqlite3_column_int64(row, 1);
    return scores_insert(store, &score);
}

bool rooms_restore(Store *store, RoomRestorer *restore, void *context)
{
    sqlite3_stmt *rows =
        prepare(store, "SELECT state, saved_at, name FROM rooms WHERE owner = ?1 ORDER BY rowid");
    bool kept = true;
    while (kept && database_next_row(rows)) {
        const char *json = database_text(rows, 0);
        kept = restore(context, database_text(rows, 2), json, sqlite3_column_bytes(rows, 0)) ||
               keep_score(store, rows);
    }
    return database_finish(store, rows) && kept;
}

#define DROP(condition) "DELETE FROM rooms WHERE " condition " RETURNING state, saved_at"

static bool drop(Store *store, const char *sql)
{
    sqlite3_stmt *rows = prepare(store, sql);
    bool kept = true;
    while (kept && database_next_row(rows))
        kept = keep_score(store, rows);
    return database_finish(store, rows) && kept;
}

bool rooms_adopt(Store *store)
{
    /* If two saves have one name, the older is dropped, or the next start would bring it back. */
    if (!drop(store, DROP("rowid IN (SELECT id FROM (SELECT rowid AS id, row_number() OVER"
                          "  (PARTITION BY name ORDER BY saved_at DESC, rowid DESC) AS age"
                          "  FROM rooms WHERE " LEFT_HERE ") WHERE age > 1)")))
        return false;
    sqlite3_stmt *statement =
        prepare(store, "UPDATE rooms SET owner = ?1, address = ?3 WHERE " LEFT_HERE);
    return database_execute(store, statement);
}

bool rooms_drop_stale(Store *store)
{
    return drop(store, DROP("owner = ?1 OR " LEFT_HERE));
}

bool rooms_purge(Store *store)
{
    return drop(store, DROP(EXPIRED)) &&
           database_run(store, "DELETE FROM servers WHERE NOT is_running(owner)");
}
