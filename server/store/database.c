#include "server/store/database.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/file.h"
#include "server/store/schema.h"

enum { BUSY_WAIT_MS = 1500, WAL_TRIES = 50, WAL_RETRY_MS = 20, MAX_OWNER = 1 << 30 };

static bool report_damage(Store *store, Problem *problem)
{
    store->damaged = true;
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

bool database_end(Store *store, bool succeeded, Problem *problem)
{
    if (succeeded && database_run(store, "COMMIT", problem))
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

bool database_read_row(Store *store, sqlite3_stmt *statement, int64_t *values, int count,
                       Problem *problem)
{
    /* Reading a column after a failed step would replace its error with another. */
    int status = sqlite3_step(statement);
    for (int i = 0; status == SQLITE_ROW && i < count; i++)
        values[i] = sqlite3_column_int64(statement, i);
    return database_finish(store, statement, status == SQLITE_ROW ? SQLITE_DONE : status, problem);
}

const char *database_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

static bool inspect(Store *store, int64_t *version, Problem *problem)
{
    enum { APPLICATION, VERSION, TABLES, INTACT };
    int64_t facts[INTACT + 1] = {0};
    sqlite3_stmt *statement = database_prepare(
        store,
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master),"
        "  (SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1)"
        " FROM pragma_application_id, pragma_user_version",
        problem);
    if (!statement || !database_read_row(store, statement, facts, COUNT_OF(facts), problem))
        return false;
    *version = facts[VERSION];
    bool is_new = facts[TABLES] == 0 && *version == 0;
    if (*version > SCHEMA_VERSION)
        return problem_set(problem,
                           "%s is from a newer release (format %" PRId64
                           ", and this one reads %d); "
                           "upgrade, or use another --data.",
                           store->path, *version, SCHEMA_VERSION);
    if (!is_new && (facts[APPLICATION] != APPLICATION_ID || *version < 1))
        return problem_set(problem, "%s belongs to another program; use another --data.",
                           store->path);
    return facts[INTACT] || report_damage(store, problem);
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

static bool upgrade(Store *store, Problem *problem)
{
    char stamp[128];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    /* Another server may have done it while this one waited for the lock. */
    int64_t version = 0;
    bool done =
        database_run(store, "BEGIN IMMEDIATE", problem) && inspect(store, &version, problem);
    for (; done && version < SCHEMA_VERSION; version++)
        done = database_run(store, schema_steps[version], problem);
    return database_end(store, done && database_run(store, stamp, problem), problem);
}

/* A server locks the byte of the lock file that its owner number names. The system lets go of it
 * however the server ends, so any other server can tell which saved rooms are still in use. */
static struct flock byte_of(int owner)
{
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = owner, .l_len = 1};
}

static void is_running(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const Store *store = sqlite3_user_data(call);
    int owner = sqlite3_value_int(arguments[0]);
    struct flock lock = byte_of(owner);
    sqlite3_result_int(call, owner > 0 && fcntl(store->lock_file, F_GETLK, &lock) == 0 &&
                                 lock.l_type != F_UNLCK);
}

static bool become_owner(Store *store, Problem *problem)
{
    char path[sizeof store->path];
    snprintf(path, sizeof path, "%s/pacmates.lock", store->folder);
    unsigned bits;
    sqlite3_randomness(sizeof bits, &bits);
    if (store->owner == 0)
        store->owner = 1 + (int)(bits % MAX_OWNER);
    struct flock lock = byte_of(store->owner);
    store->lock_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (store->lock_file < 0 || fcntl(store->lock_file, F_SETLK, &lock) != 0)
        return problem_set(problem, "%s can't be locked: %s.", path, strerror(errno));
    return sqlite3_create_function(store->db, "is_running", 1, SQLITE_UTF8, store, is_running, NULL,
                                   NULL) == SQLITE_OK ||
           database_fail(store, problem);
}

static bool prepare_file(Store *store, Problem *problem)
{
    int64_t version;
    if (sqlite3_open(store->path, &store->db) != SQLITE_OK)
        return database_fail(store, problem);
    /* Closing would fold the log into the file, which must wait until that is known to be fine. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(store->db, BUSY_WAIT_MS);
    return inspect(store, &version, problem) && use_wal(store, problem) &&
           database_run(store, "PRAGMA cache_size = -512", problem) &&
           (version == SCHEMA_VERSION || upgrade(store, problem)) && become_owner(store, problem);
}

static void close_files(Store *store)
{
    sqlite3_finalize(store->save_room);
    sqlite3_close(store->db);
    if (store->lock_file >= 0)
        close(store->lock_file);
    store->save_room = NULL;
    store->db = NULL;
    store->lock_file = -1;
}

bool database_connect(Store *store, Problem *problem)
{
    store->lock_file = -1;
    store->damaged = false;
    snprintf(store->path, sizeof store->path, "%s/pacmates.db", store->folder);
    if (!file_make_folder(store->folder))
        return problem_set(problem, "The data folder %s can't be made: %s.", store->folder,
                           strerror(errno));
    if (prepare_file(store, problem))
        return true;
    close_files(store);
    return false;
}

bool database_is_in_place(Store *store)
{
    int moved = true;
    if (store->db)
        sqlite3_file_control(store->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return !moved;
}

void database_disconnect(Store *store)
{
    /* Folding the log in also deletes it, and under that name may now be another file's. */
    if (!store->damaged && database_is_in_place(store))
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    close_files(store);
}
