/* The connection to the file, as the other files of this folder share it. */
#pragma once

#include <limits.h>
#include <sqlite3.h>

#include "server/store/store.h"

struct Store {
    char folder[PATH_MAX];
    char path[PATH_MAX + 16];
    char address[64];
    int port;
    bool (*score_of_save)(const char *json, size_t length, GameScore *score);

    sqlite3 *db;             /* NULL while the file can't be opened again */
    sqlite3_stmt *save_room; /* the one statement that runs all the time */
    int lock_file;
    int owner;    /* names this run of this server in the table of rooms */
    bool damaged; /* then nothing more is written */
    bool replaced;
    int64_t last_purge_s;
};

/* Opens the file, and makes sure that it is ours before anything is written to it. */
bool database_connect(Store *store, Problem *problem);
void database_disconnect(Store *store);
/* Whether the file that is open is still the one in the folder. */
bool database_is_in_place(Store *store);

/* Describes SQLite's last error, and returns false. */
bool database_fail(Store *store, Problem *problem);
bool database_run(Store *store, const char *sql, Problem *problem);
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
