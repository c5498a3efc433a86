#include "common/system/user_path.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/system/file.h"

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [USER_DATA] = {"XDG_DATA_HOME", "/.local/share"},
    [USER_STATE] = {"XDG_STATE_HOME", "/.local/state"},
    [USER_CONFIG] = {"XDG_CONFIG_HOME", "/.config"},
};

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    const struct passwd *user = home ? NULL : getpwuid(geteuid());
    return user ? user->pw_dir : home;
}

int user_path(UserFolder folder, const char *name, char path[PATH_MAX])
{
    const char *base = getenv(folders[folder].variable), *under = "";
    if (!base || base[0] != '/') { /* the specification says to ignore a relative one */
        base = home_folder();
        under = folders[folder].under_home;
    }
    if (!base)
        return ENOENT;
    return snprintf(path, PATH_MAX, "%s%s/pacmates/%s", base, under, name) < PATH_MAX
               ? 0
               : ENAMETOOLONG;
}

int user_path_prepare(UserFolder folder, const char *name, char path[PATH_MAX])
{
    int error = user_path(folder, name, path);
    if (error)
        return error;
    char *slash = strrchr(path, '/');
    *slash = '\0';
    error = file_make_folder(path) ? 0 : errno;
    *slash = '/';
    return error;
}
