#include "server/store/rooms.h"

#include <time.h>

#include "server/store/scores.h"

enum { SAVED_ROOM_LIFE_S = 15 * 60 };

/* A save that a server left behind where this one listens. */
#define LEFT_HERE "(port = ?2 AND (address IN (?3, '') OR ?3 = '') AND NOT is_running(owner))"
/* A running server's saves never expire, whatever another server's clock says. */
#define EXPIRED "(saved_at < ?4 AND NOT is_running(owner))"

/* In every statement here ?1 is the owner, ?2 the port, ?3 the address and ?4 the time. */
static void bind_server(const Store *store, sqlite3_stmt *statement, int64_t time_s)
{
    int count = sqlite3_bind_parameter_count(statement);
    sqlite3_bind_int(statement, 1, store->owner.id);
    if (count >= 2)
        sqlite3_bind_int(statement, 2, store->port);
    if (count >= 3)
        sqlite3_bind_text(statement, 3, store->address, -1, SQLITE_STATIC);
    if (count >= 4)
        sqlite3_bind_int64(statement, 4, time_s);
}

/* With the time at which a save that is still fresh was made at the earliest. */
static sqlite3_stmt *prepare(Store *store, const char *sql, Problem *problem)
{
    sqlite3_stmt *statement = database_prepare(store, sql, problem);
    if (statement)
        bind_server(store, statement, time(NULL) - SAVED_ROOM_LIFE_S);
    return statement;
}

static bool save(Store *store, const char *name, const char *json, Problem *problem)
{
    if (!store->save_room)
        store->save_room =
            database_prepare(store,
                             "INSERT INTO rooms (owner, port, address, saved_at, name, state)"
                             " VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                             " ON CONFLICT (owner, name) DO UPDATE SET saved_at = ?4, state = ?6",
                             problem);
    if (!store->save_room)
        return false;
    bind_server(store, store->save_room, time(NULL));
    sqlite3_bind_text(store->save_room, 5, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(store->save_room, 6, json, -1, SQLITE_STATIC);
    bool saved = sqlite3_step(store->save_room) == SQLITE_DONE || database_fail(store, problem);
    sqlite3_reset(store->save_room);
    sqlite3_clear_bindings(store->save_room);
    return saved;
}

static bool forget(Store *store, const char *name, Problem *problem)
{
    sqlite3_stmt *statement =
        prepare(store, "DELETE FROM rooms WHERE owner = ?1 AND name = ?5", problem);
    if (!statement)
        return false;
    sqlite3_bind_text(statement, 5, name, -1, SQLITE_STATIC);
    return database_finish(store, statement, sqlite3_step(statement), problem);
}

bool rooms_save(Store *store, StoreJob *job, Problem *problem)
{
    const StoreRequest *request = &job->reply.request;
    return request->text ? save(store, request->key, request->text, problem)
                         : forget(store, request->key, problem);
}

bool rooms_count_unowned(Store *store, int64_t *count, Problem *problem)
{
    sqlite3_stmt *statement =
        prepare(store, "SELECT count(*) FROM rooms WHERE " LEFT_HERE " OR " EXPIRED, problem);
    return statement && database_read_row(store, statement, count, 1, problem);
}

/* From a row that begins with the columns state and saved_at. */
static bool keep_score(Store *store, sqlite3_stmt *row, Problem *problem)
{
    GameScore score;
    const char *json = database_text(row, 0);
    if (!store->score_of_save(json, sqlite3_column_bytes(row, 0), &score))
        return true;
    score.entry.ended_at = sqlite3_column_int64(row, 1);
    return scores_insert(store, &score, problem);
}

bool rooms_restore(Store *store, RoomRestorer *restore, void *context, Problem *problem)
{
    sqlite3_stmt *rows = prepare(
        store, "SELECT state, saved_at, name FROM rooms WHERE owner = ?1 ORDER BY rowid", problem);
    if (!rows)
        return false;
    int status = SQLITE_DONE;
    bool kept = true;
    while (kept && (status = sqlite3_step(rows)) == SQLITE_ROW) {
        const char *json = database_text(rows, 0);
        kept = restore(context, database_text(rows, 2), json, sqlite3_column_bytes(rows, 0)) ||
               keep_score(store, rows, problem);
    }
    return database_finish(store, rows, kept ? status : SQLITE_DONE, problem) && kept;
}

#define DROP(condition) "DELETE FROM rooms WHERE " condition " RETURNING state, saved_at"

static bool drop(Store *store, const char *sql, Problem *problem)
{
    sqlite3_stmt *rows = prepare(store, sql, problem);
    if (!rows)
        return false;
    int status = SQLITE_DONE;
    bool kept = true;
    while (kept && (status = sqlite3_step(rows)) == SQLITE_ROW)
        kept = keep_score(store, rows, problem);
    return database_finish(store, rows, kept ? status : SQLITE_DONE, problem) && kept;
}

bool rooms_adopt(Store *store, Problem *problem)
{
    /* Of two rooms with one name the older goes, or the next start would bring it back. */
    if (!drop(store,
              DROP("rowid IN (SELECT id FROM (SELECT rowid AS id, row_number() OVER"
                   "  (PARTITION BY name ORDER BY saved_at DESC, rowid DESC) AS age"
                   "  FROM rooms WHERE " LEFT_HERE ") WHERE age > 1)"),
              problem))
        return false;
    sqlite3_stmt *statement =
        prepare(store, "UPDATE rooms SET owner = ?1, address = ?3 WHERE " LEFT_HERE, problem);
    return statement && database_finish(store, statement, sqlite3_step(statement), problem);
}

bool rooms_drop_stale(Store *store, Problem *problem)
{
    return drop(store, DROP("owner = ?1 OR " LEFT_HERE), problem);
}

bool rooms_purge(Store *store, Problem *problem)
{
    return drop(store, DROP(EXPIRED), problem) &&
           database_run(store, "DELETE FROM servers WHERE NOT is_running(owner)", problem);
}
