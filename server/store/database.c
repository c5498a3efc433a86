#include "server/store/database.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/system/file.h"
#include "server/store/journals.h"
#include "server/store/schema.h"

/* A server of release 2.0.0 that was told to stop holds the file for up to 2 s more. */
enum { BUSY_WAIT_MS = 1500, OLD_SERVER_WAIT_MS = 4000, RETRY_MS = 10 };

static bool report_damage(Store *store)
{
    store->is_checked = false;
    return problem_set(&store->problem,
                       "%s is damaged or is no database; move it away to start afresh.",
                       store->path);
}

static bool report(Store *store, int status, const char *message)
{
    if (status == SQLITE_READONLY_ROLLBACK)
        return problem_set(&store->problem,
                           "%s was left half written; a server will mend it as it starts.",
                           store->path);
    switch (status & 0xff) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return report_damage(store);
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return problem_set(&store->problem, "%s is locked by another program.", store->path);
    case SQLITE_FULL:
        return problem_set(&store->problem, "%s can't grow: the disk is full.", store->path);
    default:
        return problem_set(&store->problem, "%s can't be used: %s.", store->path, message);
    }
}

bool database_fail(Store *store)
{
    return report(store, sqlite3_extended_errcode(store->db), sqlite3_errmsg(store->db));
}

bool database_run(Store *store, const char *sql)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(store);
}

void database_bind_text(sqlite3_stmt *statement, const char *name, const char *text)
{
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, name), text, -1,
                      SQLITE_STATIC);
}

void database_bind_number(sqlite3_stmt *statement, const char *name, int64_t number)
{
    sqlite3_bind_int64(statement, sqlite3_bind_parameter_index(statement, name), number);
}

void database_bind(const Store *store, sqlite3_stmt *statement, const StoreRequest *request)
{
    database_bind_number(statement, ":owner", store->owner.id);
    database_bind_number(statement, ":port", store->port);
    database_bind_text(statement, ":address", store->address);
    database_bind_number(statement, ":now", time(NULL));
    if (!request)
        return;
    database_bind_text(statement, ":key", request->key);
    database_bind_text(statement, ":text", request->text);
    database_bind_number(statement, ":asked_at", request->asked_at);
    database_bind_text(statement, ":opener", request->opener);
    database_bind_number(statement, ":most_rooms", request->most_rooms);
    database_bind_text(statement, ":name", request->sanctions.name);
    database_bind_number(statement, ":muted_until", request->sanctions.until_s[SANCTION_MUTE]);
    database_bind_number(statement, ":banned_until", request->sanctions.until_s[SANCTION_BAN]);
}

sqlite3_stmt *database_prepare(Store *store, const char *sql, const StoreRequest *request)
{
    sqlite3_stmt *statement;
    sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL);
    database_bind(store, statement, request);
    return statement;
}

bool database_next_row(sqlite3_stmt *statement)
{
    return statement && sqlite3_step(statement) == SQLITE_ROW;
}

bool database_finish(Store *store, sqlite3_stmt *statement)
{
    return (statement && sqlite3_finalize(statement) == SQLITE_OK) || database_fail(store);
}

bool database_read_row(Store *store, sqlite3_stmt *statement, int64_t *values, int count)
{
    /* Reading a column after a failed step would replace its error with another. */
    bool has_row = database_next_row(statement);
    for (int i = 0; has_row && i < count; i++)
        values[i] = sqlite3_column_int64(statement, i);
    return database_finish(store, statement);
}

bool database_execute(Store *store, const char *sql, const StoreRequest *request)
{
    return database_read_row(store, database_prepare(store, sql, request), NULL, 0);
}

bool database_begin(Store *store)
{
    if (!database_run(store, "BEGIN IMMEDIATE"))
        return false;
    if (!store->read_only)
        write_guard_start(&store->guard, store->db, store->path);
    return true;
}

static const char count_commit[] =
    "INSERT INTO servers VALUES (:owner, 1) ON CONFLICT DO UPDATE SET commits = commits + 1";

bool database_end(Store *store, bool succeeded)
{
    bool counts = succeeded && sqlite3_total_changes(store->db) > 0;
    succeeded = succeeded && (!counts || database_execute(store, count_commit, NULL)) &&
                database_run(store, "COMMIT");
    if (!succeeded)
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    if (!write_guard_end(&store->guard))
        return problem_set(&store->problem, "%s was replaced while it was being written.",
                           store->path);
    store->commits += succeeded && counts;
    return succeeded;
}

const char *database_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

static bool read_integers(Store *store, const char *sql, int64_t *values, int count)
{
    return database_read_row(store, database_prepare(store, sql, NULL), values, count);
}

/* Reads the format's version, and refuses a file that this release must not write to. */
static bool identify(Store *store, int64_t *version)
{
    enum { APPLICATION, VERSION, TABLES };
    int64_t facts[TABLES + 1] = {0};
    if (!read_integers(store,
                       "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                       " FROM pragma_application_id, pragma_user_version",
                       facts, COUNT_OF(facts)))
        return false;
    *version = facts[VERSION];
    bool is_new = facts[TABLES] == 0 && *version == 0;
    if (*version > SCHEMA_VERSION)
        return problem_set(&store->problem,
                           "%s is from a newer release (format %" PRId64
                           ", and this one reads %d); "
                           "upgrade, or use another --data.",
                           store->path, *version, SCHEMA_VERSION);
    if (!is_new && (facts[APPLICATION] != APPLICATION_ID || *version < 1))
        return problem_set(&store->problem, "%s belongs to another program; use another --data.",
                           store->path);
    /* An empty file may be a backup that `cp` has only begun to write. Tables that were made now
     * would end up inside it. */
    return !is_new || store->may_be_empty ||
           problem_set(&store->problem, "%s is empty; delete it, unless it is being copied.",
                       store->path);
}

static bool check_for_damage(Store *store)
{
    int64_t intact = store->is_checked;
    if (!intact &&
        !read_integers(store, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1", &intact,
                       1))
        return false;
    store->is_checked = true;
    return intact || report_damage(store);
}

/* Each commit is counted in the file itself, so a backup that was put in its place has fewer. */
static bool notice_replacement(Store *store, int64_t version)
{
    const char *sql = "SELECT max(commits) FROM servers WHERE owner = :owner";
    int64_t commits = 0;
    if (version == SCHEMA_VERSION && !read_integers(store, sql, &commits, 1))
        return false;
    if (commits < store->commits)
        store->replaced = store->has_stale_rooms = true;
    if (commits < store->commits || version < SCHEMA_VERSION)
        store->is_checked = false;
    store->commits = commits;
    return true;
}

/* Without a write-ahead log every commit is in the file itself, so a copy of it has them all.
 * Leaving that mode folds the log in, and ignores the busy timeout. */
static bool leave_wal(Store *store)
{
    for (int waited_ms = 0; !database_run(store, "PRAGMA journal_mode = DELETE");
         waited_ms += sqlite3_sleep(RETRY_MS))
        if (sqlite3_errcode(store->db) != SQLITE_BUSY || waited_ms >= OLD_SERVER_WAIT_MS)
            return false;
    return true;
}

static bool upgrade(Store *store)
{
    Phrase stamp = phrase_format("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                 APPLICATION_ID, SCHEMA_VERSION);
    /* Another server may have done it while this one waited for the lock. */
    int64_t version = 0;
    bool done = database_begin(store) && identify(store, &version);
    for (; done && version < SCHEMA_VERSION; version++)
        done = database_run(store, schema_steps[version]);
    return database_end(store, done && database_run(store, stamp.text));
}

/* The SQL function is_running(owner). */
static void is_running(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    sqlite3_result_int(call,
                       owner_is_running(sqlite3_user_data(call), sqlite3_value_int(arguments[0])));
}

static bool open_file(Store *store)
{
    int error = file_make_folders(store->path);
    if (error)
        return problem_set(&store->problem, "The data folder %s can't be made: %s.", store->folder,
                           strerror(error));
    if (!store->may_be_empty && access(store->path, F_OK) != 0)
        store->may_be_empty = store->replaced = true;
    if (sqlite3_open(store->path, &store->db) != SQLITE_OK)
        return database_fail(store);
    /* Closing would fold a log into the file, which must wait until that is known to be fine. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(store->db, BUSY_WAIT_MS);
    int status;
    for (int waited_ms = 0; (status = journals_clear_strays(
                                 store->db, store->path, &store->kept_stray_wal)) == SQLITE_BUSY &&
                            waited_ms < BUSY_WAIT_MS;)
        waited_ms += sqlite3_sleep(RETRY_MS);
    if (status != SQLITE_OK)
        return report(store, status, sqlite3_errstr(status));
    /* With cache_spill off, a batch's pages are written in one short burst, so a `cp` of the file
     * seldom sees half of them. */
    return database_run(store, "PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF");
}

/* Copies the file into memory, where everything else then happens, even an upgrade. */
static bool open_copy(Store *store)
{
    if (sqlite3_open(":memory:", &store->db) != SQLITE_OK)
        return database_fail(store);
    if (access(store->path, F_OK) != 0 && errno == ENOENT)
        return true;
    sqlite3 *file = journals_open_untouched(store->path);
    sqlite3_busy_timeout(file, BUSY_WAIT_MS);
    int status = sqlite3_exec(file, "BEGIN; PRAGMA user_version", NULL, NULL, NULL) == SQLITE_OK
                     ? SQLITE_OK
                     : sqlite3_extended_errcode(file);
    if (status == SQLITE_OK) {
        sqlite3_backup *copy = alloc_checked(sqlite3_backup_init(store->db, "main", file, "main"));
        sqlite3_backup_step(copy, -1);
        status = sqlite3_backup_finish(copy);
    }
    sqlite3_close(file);
    return status == SQLITE_OK || report(store, status, sqlite3_errstr(status));
}

bool database_connect(Store *store)
{
    if (store->db)
        return true;
    int64_t version = 0;
    if (!(store->read_only ? open_copy : open_file)(store) || !identify(store, &version) ||
        !notice_replacement(store, version) || !check_for_damage(store) || !leave_wal(store) ||
        (version < SCHEMA_VERSION && !upgrade(store)))
        return false;
    store->may_be_empty = false;
    return (store->read_only || owner_claim(&store->owner, &store->problem)) &&
           (sqlite3_create_function(store->db, "is_running", 1, SQLITE_UTF8, &store->owner,
                                    is_running, NULL, NULL) == SQLITE_OK ||
            database_fail(store));
}

void database_disconnect(Store *store)
{
    sqlite3_finalize(store->save_room);
    sqlite3_close(store->db);
    store->save_room = NULL;
    store->db = NULL;
}
