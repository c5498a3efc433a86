/* Saved rooms, and the transaction that writes a batch. */
#include <time.h>

#include "server/store/database.h"

enum { PURGE_EVERY_S = 60 };

bool store_visit_rooms(Store *store, SavedRoomVisitor *visit, void *context, Problem *problem)
{
    sqlite3_stmt *statement = database_prepare(
        store, "SELECT name, state FROM rooms WHERE port = ? AND saved_at >= ? ORDER BY rowid",
        problem);
    if (!statement)
        return false;
    sqlite3_bind_int(statement, 1, store->port);
    sqlite3_bind_int64(statement, 2, time(NULL) - SAVED_ROOM_LIFE_S);
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(statement, 0);
        const char *json = (const char *)sqlite3_column_text(statement, 1);
        if (name && json)
            visit(context, name, json, sqlite3_column_bytes(statement, 1));
    }
    return database_finish(store, statement, status, problem);
}

static bool save_room(Store *store, const StoreWrite *write, Problem *problem)
{
    if (!store->save_room)
        store->save_room =
            database_prepare(store,
                             "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT (port, name)"
                             " DO UPDATE SET saved_at = excluded.saved_at, state = excluded.state",
                             problem);
    if (!store->save_room)
        return false;
    sqlite3_bind_int(store->save_room, 1, store->port);
    sqlite3_bind_text(store->save_room, 2, write->key, -1, SQLITE_STATIC);
    sqlite3_bind_int64(store->save_room, 3, time(NULL));
    sqlite3_bind_text(store->save_room, 4, write->json, -1, SQLITE_STATIC);
    bool saved = sqlite3_step(store->save_room) == SQLITE_DONE || database_fail(store, problem);
    sqlite3_reset(store->save_room);
    sqlite3_clear_bindings(store->save_room);
    return saved;
}

static bool forget_room(Store *store, const char *name, Problem *problem)
{
    sqlite3_stmt *statement =
        database_prepare(store, "DELETE FROM rooms WHERE port = ? AND name = ?", problem);
    if (!statement)
        return false;
    sqlite3_bind_int(statement, 1, store->port);
    sqlite3_bind_text(statement, 2, name, -1, SQLITE_STATIC);
    return database_finish(store, statement, sqlite3_step(statement), problem);
}

/* Of every port: a server that never comes back can't clear up after itself. */
static bool purge_expired_rooms(Store *store, Problem *problem)
{
    int64_t now_s = time(NULL);
    if (now_s - store->last_purge_s < PURGE_EVERY_S)
        return true;
    store->last_purge_s = now_s;
    sqlite3_stmt *statement =
        database_prepare(store, "DELETE FROM rooms WHERE saved_at < ?", problem);
    if (!statement)
        return false;
    sqlite3_bind_int64(statement, 1, now_s - SAVED_ROOM_LIFE_S);
    return database_finish(store, statement, sqlite3_step(statement), problem);
}

static bool write_one(Store *store, StoreWrite *write, Problem *problem)
{
    if (write->kind == WRITE_SCORE)
        return scores_insert(store, write->key, write->score, problem);
    return write->kind == WRITE_ROOM ? save_room(store, write, problem)
                                     : forget_room(store, write->key, problem);
}

bool store_write(Store *store, StoreWrite *writes, Problem *problem)
{
    if (!store->healthy)
        return problem_set(problem, "%s is damaged, so nothing more is written.", store->path);
    bool has_score = false;
    for (const StoreWrite *write = writes; write; write = write->next)
        has_score |= write->kind == WRITE_SCORE;
    /* Either survives a killed process. A score should survive a power cut as well. */
    bool written = database_run(store,
                                has_score ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                          : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
                                problem) &&
                   purge_expired_rooms(store, problem);
    for (StoreWrite *write = writes; written && write; write = write->next)
        written = write_one(store, write, problem);
    if (written && database_run(store, "COMMIT", problem))
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
