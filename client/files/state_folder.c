#include "client/files/state_folder.h"

#include <errno.h>
#include <string.h>

#include "common/system/file.h"
#include "common/system/user_path.h"

enum { MAX_FILE_BYTES = 64 * 1024 };

int state_path(const char *name, char path[PATH_MAX])
{
    return user_path(USER_STATE, name, path);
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
    int error = state_prepare(name, path);
    return error ? error : file_replace(path, contents, FILE_PRIVATE);
}
