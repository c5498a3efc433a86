/* `cp` takes no lock, so it can put a backup over the file while a commit waits for the disk. The
 * commit's pages would then ruin the backup. SQLite has no hook between that wait and its writes,
 * so this one stands in for the two methods by which it changes the file. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <uv.h>

typedef struct WriteGuard {
    sqlite3_io_methods methods; /* first, so that the file leads back to its guard */
    struct WriteGuard *self;
    const sqlite3_io_methods *real;
    sqlite3_file *file;
    const char *path;
    uv_stat_t at_start;
    bool has_written, tripped;
} WriteGuard;

/* Call it once the transaction holds its lock. */
void write_guard_start(WriteGuard *guard, sqlite3 *db, const char *path);
/* Call it after the transaction. It returns false if the file has been replaced meanwhile. */
bool write_guard_end(WriteGuard *guard);
