#include "client/net/state_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/file.h"

enum { MAX_FILE_BYTES = 64 * 1024 };

int state_path(const char *name, char path[PATH_MAX])
{
    const char *xdg = getenv("XDG_STATE_HOME");
    char home[PATH_MAX];
    int length;
    if (xdg && xdg[0] == '/') /* the specification says to ignore a relative one */
        length = snprintf(path, PATH_MAX, "%s/pacmates/%s", xdg, name);
    else if (uv_os_homedir(home, &(size_t){sizeof home}) == 0)
        length = snprintf(path, PATH_MAX, "%s/.local/state/pacmates/%s", home, name);
    else
        return ENOENT;
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}

int state_prepare(const char *name, char path[PATH_MAX])
{
    int error = state_path(name, path);
    if (error)
        return error;
    char *slash = strrchr(path, '/');
    *slash = '\0';
    error = file_make_folder(path) ? 0 : errno;
    *slash = '/';
    return error;
}

int state_read(const char *name, Buffer *contents)
{
    char path[PATH_MAX];
    int error = state_path(name, path);
    return error ? error : file_read(path, MAX_FILE_BYTES, contents);
}

int state_write(const char *name, const Buffer *contents)
{
    char path[PATH_MAX];
    char draft[PATH_MAX + 8];
    int error = state_prepare(name, path);
    if (error)
        return error;
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    if (file < 0)
        return errno;
    errno = ENOSPC; /* a short write sets none */
    if (write(file, contents->bytes, contents->length) != (ssize_t)contents->length ||
        fsync(file) != 0 || rename(draft, path) != 0) {
        error = errno;
        unlink(draft);
    }
    close(file);
    return error;
}
