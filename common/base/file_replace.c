#include "common/base/file_replace.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that is there keeps its mode, and its owner and group as far as we may give them. */
static bool copy_permissions(const char *path, int file)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(file, 0666 & ~mask) == 0;
    }
    if (fchown(file, status.st_uid, status.st_gid) != 0 &&
        fchown(file, (uid_t)-1, status.st_gid) != 0)
        status.st_mode &= ~(mode_t)S_IRWXG; /* or another group would get the old one's rights */
    return fchmod(file, status.st_mode & 0777) == 0;
}

int file_replace(const char *path, const Buffer *contents, FileKind kind)
{
    const char *slash = strrchr(path, '/');
    char aside[PATH_MAX + 32];
    snprintf(aside, sizeof aside, "%.*s.pacmates-XXXXXX", slash ? (int)(slash + 1 - path) : 0,
             path);
    int file = mkstemp(aside), error = 0;
    if (file < 0)
        return errno;
    errno = ENOSPC; /* a short write sets none */
    if (write(file, contents->bytes, contents->length) != (ssize_t)contents->length ||
        (kind == FILE_DOCUMENT && !copy_permissions(path, file)) ||
        (kind != FILE_DRAFT && fsync(file) != 0) || rename(aside, path) != 0) {
        error = errno;
        unlink(aside);
    }
    close(file);
    return error;
}
