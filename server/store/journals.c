#include "server/store/journals.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/system/path.h"

enum { WRITE_VERSION_OFFSET = 18, WRITE_VERSION_OF_WAL = 2 };

#define AS_IT_IS "mode=ro"
#define WITHOUT_LOG "mode=ro&immutable=1"
#define WITHOUT_LOCKS "mode=ro&vfs=unix-none"

static bool exists_beside(const char *path, const char *suffix)
{
    return access(path_format("%s%s", path, suffix).text, F_OK) == 0;
}

/* The caller frees it with sqlite3_free. */
static char *uri_of(const char *path, const char *parameters)
{
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (; *path; path++)
        sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*path);
    sqlite3_str_appendf(uri, "?%s", parameters);
    return alloc_checked(sqlite3_str_finish(uri));
}

static sqlite3 *open_to_read(const char *path, const char *parameters)
{
    sqlite3 *db;
    char *uri = uri_of(path, parameters);
    sqlite3_open_v2(uri, &db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(uri);
    return alloc_checked(db);
}

/* In exclusive mode the log's index is built in memory, and not in a file. */
static sqlite3 *open_with_wal(const char *path)
{
    sqlite3 *db = open_to_read(path, WITHOUT_LOCKS);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_exec(db, "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL);
    return db;
}

static bool query_is_true(sqlite3 *db, const char *sql)
{
    sqlite3_stmt *statement;
    bool is_true = sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK &&
                   sqlite3_step(statement) == SQLITE_ROW && sqlite3_column_int(statement, 0);
    sqlite3_finalize(statement);
    return is_true;
}

static bool is_intact(sqlite3 *db)
{
    return query_is_true(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check");
}

/* A commit that was cut short needs undoing only if it left a broken tree or half a save. */
static bool is_intact_without_journal(const char *path)
{
    sqlite3 *db = open_to_read(path, WITHOUT_LOG);
    bool whole = is_intact(db) &&
                 query_is_true(db, "SELECT count(*) = 0 FROM rooms WHERE NOT json_valid(state)");
    sqlite3_close(db);
    return whole;
}

static bool expects_wal(const char *path)
{
    char version = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool has_header = pread(file, &version, 1, WRITE_VERSION_OFFSET) == 1;
    close(file);
    return has_header && version == WRITE_VERSION_OF_WAL;
}

static bool is_older_than_wal(const char *path)
{
    struct stat file;
    struct stat wal;
    return stat(path, &file) == 0 && stat(path_format("%s-wal", path).text, &wal) == 0 &&
           file.st_ctime + 1 < wal.st_mtime;
}

/* A WAL does not name its database. But applied to the right one, it leaves the file intact and
 * loses no score. Somebody may have deleted a score by hand, so a file older than the WAL skips
 * that test. */
static bool wal_belongs_to_file(const char *path)
{
    sqlite3 *db = open_with_wal(path);
    char *uri = uri_of(path, WITHOUT_LOG);
    char *attach = alloc_checked(sqlite3_mprintf("ATTACH %Q AS alone", uri));
    bool fits = is_intact(db) &&
                (is_older_than_wal(path) ||
                 (sqlite3_exec(db, attach, NULL, NULL, NULL) == SQLITE_OK &&
                  query_is_true(db, "SELECT count(*) = 0 FROM alone.scores AS old WHERE NOT EXISTS"
                                    " (SELECT 1 FROM main.scores"
                                    "  WHERE game_id = old.game_id AND score >= old.score)")));
    sqlite3_free(attach);
    sqlite3_free(uri);
    sqlite3_close(db);
    return fits;
}

static bool has_stray_wal(const char *path)
{
    return exists_beside(path, "-wal") &&
           (!expects_wal(path) || (is_intact_without_journal(path) && !wal_belongs_to_file(path)));
}

int journals_clear_strays(sqlite3 *db, const char *path, bool *kept_one)
{
    /* This comes before the lock, which closing any descriptor of the file would drop. */
    bool stray_wal = has_stray_wal(path);
    if (!stray_wal && !exists_beside(path, "-journal"))
        return SQLITE_OK;
    /* Under this lock no journal is in use. Taking it with SQL would play the journal. */
    sqlite3_file *file;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    static const int steps[] = {SQLITE_LOCK_SHARED, SQLITE_LOCK_RESERVED, SQLITE_LOCK_EXCLUSIVE};
    int status = SQLITE_OK;
    for (int i = 0; i < COUNT_OF(steps) && status == SQLITE_OK; i++)
        status = file->pMethods->xLock(file, steps[i]);
    if (status == SQLITE_OK && exists_beside(path, "-journal") && is_intact_without_journal(path) &&
        unlink(path_format("%s-journal", path).text) != 0)
        status = SQLITE_IOERR;
    if (status == SQLITE_OK && stray_wal && exists_beside(path, "-wal")) {
        *kept_one = rename(path_format("%s-wal", path).text,
                           path_format("%s" STRAY_WAL_SUFFIX, path).text) == 0;
        status = *kept_one ? SQLITE_OK : SQLITE_IOERR;
    }
    file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
    return status;
}

sqlite3 *journals_open_untouched(const char *path)
{
    bool has_wal = exists_beside(path, "-wal");
    if (has_wal && !has_stray_wal(path))
        return open_with_wal(path);
    if (has_wal || expects_wal(path))
        return open_to_read(path, WITHOUT_LOG);
    sqlite3 *db = open_to_read(path, AS_IT_IS);
    sqlite3_exec(db, "PRAGMA user_version", NULL, NULL, NULL);
    if (sqlite3_extended_errcode(db) != SQLITE_READONLY_ROLLBACK ||
        !is_intact_without_journal(path))
        return db;
    sqlite3_close(db);
    return open_to_read(path, WITHOUT_LOG);
}
