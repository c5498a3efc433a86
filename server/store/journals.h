/* A crash can leave a journal beside the database: the rollback journal of a commit, or the
 * write-ahead log (WAL) that releases up to 2.0.0 kept. SQLite plays either over whatever file it
 * finds, even a backup that was put there since. So we first check that it belongs to the file. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

#define STRAY_WAL_SUFFIX "-wal.stray"

/* Call it before `db` has read anything. It deletes a rollback journal that the file does not need.
 * It renames a stray WAL to STRAY_WAL_SUFFIX, and then sets `kept_one`. Returns an SQLite status.
 */
int journals_clear_strays(sqlite3 *db, const char *path, bool *kept_one);

/* Opens the database as a server would find it, but changes and makes no file. The caller closes
 * it. */
sqlite3 *journals_open_untouched(const char *path);
