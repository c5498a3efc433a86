#include "common/system/file_replace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ASIDE_SIZE = PATH_MAX + 48 };

/* Its mode, and its owner and group as far as we may give them. */
static bool copy_permissions(struct stat old, int file)
{
    if (fchown(file, old.st_uid, old.st_gid) != 0 && fchown(file, (uid_t)-1, old.st_gid) != 0)
        old.st_mode &= ~(mode_t)S_IRWXG; /* or another group would get the old one's rights */
    return fchmod(file, old.st_mode & 0777) == 0;
}

/* Unlike mkstemp, this lets the umask decide the mode. Reading the umask would change it for a
 * moment, under the feet of other threads. */
static int create_beside(const char *path, mode_t mode, char aside[ASIDE_SIZE])
{
    const char *slash = strrchr(path, '/');
    for (unsigned attempt = 0;; attempt++) {
        snprintf(aside, ASIDE_SIZE, "%.*s.pacmates-%ld-%u", slash ? (int)(slash + 1 - path) : 0,
                 path, (long)getpid(), attempt);
        int file = open(aside, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

int file_replace(const char *path, const Buffer *contents, FileKind kind)
{
    struct stat old;
    bool inherits = kind == FILE_DOCUMENT && stat(path, &old) == 0;
    char aside[ASIDE_SIZE];
    int file = create_beside(path, kind == FILE_DOCUMENT && !inherits ? 0666 : 0600, aside);
    if (file < 0)
        return errno;
    int error = 0;
    errno = ENOSPC; /* a short write sets none */
    if (write(file, contents->bytes, contents->length) != (ssize_t)contents->length ||
        (inherits && !copy_permissions(old, file)) || (kind != FILE_DRAFT && fsync(file) != 0) ||
        rename(aside, path) != 0) {
        error = errno;
        unlink(aside);
    }
    close(file);
    return error;
}
