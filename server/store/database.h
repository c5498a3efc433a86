/* The connection to the SQLite file. Throughout this folder, a function that returns false has
 * left the reason in the store's `problem`. */
#pragma once

#include <limits.h>
#include <sqlite3.h>

#include "server/store/owners.h"
#include "server/store/request.h"
#include "server/store/write_guard.h"

typedef struct Bookmark Bookmark;

typedef struct Store {
    char folder[PATH_MAX];
    char path[PATH_MAX + 16];
    char address[64];
    int port;
    bool read_only; /* then `db` is a copy in memory, which stays open */
    ScoreOfSave *score_of_save;

    sqlite3 *db;             /* NULL between two calls of the store */
    sqlite3_stmt *save_room; /* the one statement that runs many times in a batch */
    WriteGuard guard;
    Owner owner;
    int64_t commits;   /* by this server; a file that has counted fewer was replaced */
    bool may_be_empty; /* at the start, and when this server has made the file */
    bool is_checked;   /* the file was searched for damage, and has not been replaced since */
    bool replaced, has_stale_rooms, kept_stray_wal;
    int64_t last_purge_s;
    Bookmark *bookmarks; /* one for each page of scores that was read */
    int bookmark_count;
    Problem problem;
} Store;

/* Opens the file that is in the folder now, and makes sure that it is ours before anything is
 * written to it. Whether or not that works, disconnect afterwards. */
bool database_connect(Store *store);
void database_disconnect(Store *store);

/* Takes SQLite's last error as the problem, and returns false. */
bool database_fail(Store *store);
bool database_run(Store *store, const char *sql);
bool database_begin(Store *store);
/* Commits the transaction if all has gone well, and otherwise rolls it back. */
bool database_end(Store *store, bool succeeded);

/* SQL names its parameters, and binding a name that it lacks does nothing. */
void database_bind_text(sqlite3_stmt *statement, const char *name, const char *text);
void database_bind_number(sqlite3_stmt *statement, const char *name, int64_t number);
/* Binds :now, this server's :owner, :port and :address, and the fields of the request, if any. */
void database_bind(const Store *store, sqlite3_stmt *statement, const StoreRequest *request);
/* Binds those too. A failure needs no check, since database_finish reports it. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, const StoreRequest *request);
bool database_next_row(sqlite3_stmt *statement);
/* Frees the statement, and returns whether it was prepared and all its steps succeeded. */
bool database_finish(Store *store, sqlite3_stmt *statement);
/* Both run and finish a statement. The second reads one row of `count` integers. */
bool database_execute(Store *store, const char *sql, const StoreRequest *request);
bool database_read_row(Store *store, sqlite3_stmt *statement, int64_t *values, int count);
/* Returns "" for NULL. */
const char *database_text(sqlite3_stmt *row, int column);
