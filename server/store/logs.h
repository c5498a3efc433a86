/* What a crash leaves beside the database: the journal of a commit, or the write-ahead log that
 * releases up to 2.0.0 kept. SQLite plays either over whatever file it finds, a backup included, so
 * they are judged before it gets to look. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

#define STRAY_LOG_SUFFIX "-wal.stray"

/* Before `db` has read anything: clears away a log that its file must not get. A write-ahead log is
 * kept under STRAY_LOG_SUFFIX, which sets `kept_one`. Returns an SQLite status. */
int logs_clear_strays(sqlite3 *db, const char *path, bool *kept_one);

/* Opens the database as a server would find it, but changes and makes no file. The caller closes
 * it. */
sqlite3 *logs_open_untouched(const char *path);
