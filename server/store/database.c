/* Opening the file, and making sure that it is ours before anything is written to it. */
#include "server/store/database.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"

enum { BUSY_WAIT_MS = 1500, WAL_TRIES = 50, WAL_RETRY_MS = 20 };

#define APPLICATION_ID 1346454349 /* "PACM" */
#define SCHEMA_VERSION 1
#define QUOTED(text) #text
#define NUMBER(macro) QUOTED(macro)

static const char schema[] =
    "CREATE TABLE IF NOT EXISTS scores ("
    "  game_id TEXT PRIMARY KEY, maze TEXT NOT NULL, difficulty TEXT NOT NULL,"
    "  team_size INTEGER NOT NULL, score INTEGER NOT NULL, level INTEGER NOT NULL,"
    "  names TEXT NOT NULL," /* one a line */
    "  ended_at INTEGER NOT NULL);"
    "CREATE INDEX IF NOT EXISTS ranking ON scores (maze, difficulty, team_size, score DESC);"
    "CREATE TABLE IF NOT EXISTS rooms ("
    "  port INTEGER NOT NULL, name TEXT NOT NULL, saved_at INTEGER NOT NULL,"
    "  state TEXT NOT NULL, PRIMARY KEY (port, name));"
    "PRAGMA application_id = " NUMBER(APPLICATION_ID) ";"
                                                      "PRAGMA user_version = " NUMBER(
                                                          SCHEMA_VERSION) ";";

static bool report_damage(Store *store, Problem *problem)
{
    store->healthy = false;
    return problem_set(problem, "%s is damaged or is no database; move it away to start afresh.",
                       store->path);
}

bool database_fail(Store *store, Problem *problem)
{
    switch (sqlite3_errcode(store->db) & 0xff) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return report_damage(store, problem);
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return problem_set(problem, "%s is locked by another program.", store->path);
    case SQLITE_FULL:
        return problem_set(problem, "%s can't grow: the disk is full.", store->path);
    default:
        return problem_set(problem, "%s can't be used: %s.", store->path,
                           sqlite3_errmsg(store->db));
    }
}

bool database_run(Store *store, const char *sql, Problem *problem)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(store, problem);
}

sqlite3_stmt *database_prepare(Store *store, const char *sql, Problem *problem)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK)
        database_fail(store, problem);
    return statement;
}

bool database_finish(Store *store, sqlite3_stmt *statement, int status, Problem *problem)
{
    bool done = status == SQLITE_DONE || database_fail(store, problem);
    sqlite3_finalize(statement);
    return done;
}

static bool inspect(Store *store, bool *is_new, Problem *problem)
{
    sqlite3_stmt *statement = database_prepare(
        store,
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master),"
        "  (SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1)"
        " FROM pragma_application_id, pragma_user_version",
        problem);
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    int application = sqlite3_column_int(statement, 0);
    int version = sqlite3_column_int(statement, 1);
    int tables = sqlite3_column_int(statement, 2);
    bool intact = sqlite3_column_int(statement, 3);
    if (!database_finish(store, statement, status == SQLITE_ROW ? SQLITE_DONE : status, problem))
        return false;
    *is_new = tables == 0 && version == 0;
    if (version > SCHEMA_VERSION)
        return problem_set(problem,
                           "%s is from a newer release (format %d, and this one reads %d); "
                           "upgrade, or use another --data.",
                           store->path, version, SCHEMA_VERSION);
    if (!*is_new && application != APPLICATION_ID)
        return problem_set(problem, "%s belongs to another program; use another --data.",
                           store->path);
    return intact || report_damage(store, problem);
}

/* The write-ahead log lets servers read and write side by side. Switching to it ignores the busy
 * timeout, and two servers that start together on a new file do collide. */
static bool use_wal(Store *store, Problem *problem)
{
    for (int tries = 1; !database_run(store, "PRAGMA journal_mode = WAL", problem); tries++) {
        if (sqlite3_errcode(store->db) != SQLITE_BUSY || tries == WAL_TRIES)
            return false;
        sqlite3_sleep(WAL_RETRY_MS);
    }
    return true;
}

static bool prepare_file(Store *store, Problem *problem)
{
    bool is_new;
    if (sqlite3_open(store->path, &store->db) != SQLITE_OK)
        return database_fail(store, problem);
    /* Closing would fold the log into the file, which must wait until that is known to be fine. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(store->db, BUSY_WAIT_MS);
    if (!inspect(store, &is_new, problem) || !use_wal(store, problem) ||
        !database_run(store, "PRAGMA cache_size = -512", problem))
        return false;
    return !is_new ||
           (database_run(store, "BEGIN IMMEDIATE", problem) &&
            database_run(store, schema, problem) && database_run(store, "COMMIT", problem));
}

Store *store_open(const char *folder, int port, Problem *problem)
{
    Store *store = alloc_zeroed(1, sizeof *store);
    store->port = port;
    /* The "./" keeps a folder called "file:..." from being read as a URI. */
    snprintf(store->path, sizeof store->path, "%s%s/pacmates.db", *folder == '/' ? "" : "./",
             folder);
    store->healthy = prepare_file(store, problem);
    if (store->healthy)
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    if (!store)
        return;
    sqlite3_finalize(store->save_room);
    if (store->healthy)
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    sqlite3_close(store->db);
    free(store);
}
