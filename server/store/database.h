/* The connection, as the files of this folder share it. */
#pragma once

#include <limits.h>
#include <sqlite3.h>

#include "common/base/problem.h"
#include "server/store/store.h"

struct Store {
    sqlite3 *db;
    int port;
    bool healthy; /* once false, nothing more is written */
    int64_t last_purge_s;
    sqlite3_stmt *save_room; /* the one statement that runs all the time */
    char path[PATH_MAX];
};

/* Describes SQLite's last error, and returns false. */
bool database_fail(Store *store, Problem *problem);
bool database_run(Store *store, const char *sql, Problem *problem);
/* NULL on failure. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, Problem *problem);
/* Ends a statement whose last step gave `status`, and says whether that was its end. */
bool database_finish(Store *store, sqlite3_stmt *statement, int status, Problem *problem);

bool scores_insert(Store *store, const char *game_id, ScoreEntry *score, Problem *problem);
