#include "common/system/path.h"

#include <ctype.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Path path_format(const char *format, ...)
{
    Path path;
    va_list items;
    va_start(items, format);
    vsnprintf(path.text, sizeof path.text, format, items);
    va_end(items);
    return path;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_ending(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot && isalpha((unsigned char)dot[1]) && !strchr(dot, ' ') ? dot : NULL;
}

Path path_beside(const char *path, const char *name)
{
    return path_format("%.*s%s", (int)(path_name(path) - path), path, name);
}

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

Path user_path(UserFolder folder, const char *name)
{
    const char *base = getenv(folders[folder].variable);
    if (base && base[0] == '/') /* the specification says to ignore a relative one */
        return path_format("%s/pacmates/%s", base, name);
    base = home_folder();
    return base ? path_format("%s%s/pacmates/%s", base, folders[folder].under_home, name)
                : (Path){""};
}
