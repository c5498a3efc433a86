#include "server/store/write_guard.h"

#include <stddef.h>

/* Returns all zeros if there is no such file. */
static uv_stat_t status_of(const char *path)
{
    uv_fs_t request;
    uv_stat_t status =
        uv_fs_stat(NULL, &request, path, NULL) == 0 ? request.statbuf : (uv_stat_t){0};
    uv_fs_req_cleanup(&request);
    return status;
}

static bool is_untouched(const WriteGuard *guard)
{
    const uv_stat_t *before = &guard->at_start;
    uv_stat_t now = status_of(guard->path);
    return now.st_ino == before->st_ino && now.st_size == before->st_size &&
           now.st_mtim.tv_sec == before->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == before->st_mtim.tv_nsec;
}

/* Our own writes change the file's time, so after the first only its shrinking tells of a copy. */
static bool has_shrunk(const WriteGuard *guard)
{
    sqlite3_int64 size;
    return guard->real->xFileSize(guard->file, &size) == SQLITE_OK &&
           (uint64_t)size < guard->at_start.st_size;
}

static bool may_write(WriteGuard *guard)
{
    guard->tripped |= guard->has_written ? has_shrunk(guard) : !is_untouched(guard);
    guard->has_written = true;
    return !guard->tripped;
}

/* A write that we skip is reported as done. After an error SQLite would keep its journal, and the
 * next reader would play that over the backup. */
static int write_page(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset)
{
    WriteGuard *guard = ((const WriteGuard *)file->pMethods)->self;
    return may_write(guard) ? guard->real->xWrite(file, bytes, length, offset) : SQLITE_OK;
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    WriteGuard *guard = ((const WriteGuard *)file->pMethods)->self;
    return may_write(guard) ? guard->real->xTruncate(file, size) : SQLITE_OK;
}

void write_guard_start(WriteGuard *guard, sqlite3 *db, const char *path)
{
    *guard = (WriteGuard){.self = guard, .path = path, .at_start = status_of(path)};
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&guard->file);
    guard->real = guard->file->pMethods;
    guard->methods = *guard->real;
    guard->methods.xWrite = write_page;
    guard->methods.xTruncate = truncate_file;
    guard->file->pMethods = &guard->methods;
}

bool write_guard_end(WriteGuard *guard)
{
    if (!guard->file)
        return true;
    int moved = false;
    guard->file->pMethods = guard->real;
    guard->real->xFileControl(guard->file, SQLITE_FCNTL_HAS_MOVED, &moved);
    guard->file = NULL;
    return !moved && !guard->tripped;
}
