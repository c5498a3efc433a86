/* The connection to the file, as the other files of this folder share it. */
#pragma once

#include <limits.h>
#include <sqlite3.h>

#include "server/store/owners.h"
#include "server/store/store.h"
#include "server/store/write_guard.h"

typedef struct Bookmark Bookmark;

struct Store {
    char folder[PATH_MAX];
    char path[PATH_MAX + 16];
    char address[64];
    int port;
    bool read_only; /* then `db` is a copy in memory, which stays open */
    bool (*score_of_save)(const char *json, size_t length, GameScore *score);

    sqlite3 *db;             /* NULL between two calls of the store */
    sqlite3_stmt *save_room; /* the one statement that runs many times in a batch */
    WriteGuard guard;
    Owner owner;
    int64_t commits;   /* of this server, as the file should have counted them */
    bool may_be_empty; /* at the start, and when this server has made the file */
    bool is_checked;   /* for damage, since it was last replaced or found damaged */
    bool replaced, has_stale_rooms, kept_stray_log;
    int64_t last_purge_s;
    Bookmark *bookmarks; /* by page */
    int bookmark_count;
};

/* Opens the file that is in the folder now, and makes sure that it is ours before anything is
 * written to it. Whether or not that works, disconnect afterwards. */
bool database_connect(Store *store, Problem *problem);
void database_disconnect(Store *store);

/* Describes SQLite's last error, and returns false. */
bool database_fail(Store *store, Problem *problem);
bool database_run(Store *store, const char *sql, Problem *problem);
bool database_begin(Store *store, Problem *problem);
/* Commits the transaction if all has gone well, and otherwise rolls it back. */
bool database_end(Store *store, bool succeeded, Problem *problem);

/* NULL on failure. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, Problem *problem);
/* Ends a statement whose last step gave `status`, and says whether that was its end. */
bool database_finish(Store *store, sqlite3_stmt *statement, int status, Problem *problem);
/* Runs and ends a statement that gives one row of `count` integers. */
bool database_read_row(Store *store, sqlite3_stmt *statement, int64_t *values, int count,
                       Problem *problem);
/* Never NULL. */
const char *database_text(sqlite3_stmt *row, int column);
