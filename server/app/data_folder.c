#include "server/app/data_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/file.h"

enum { FILE_NAME_ROOM = 64 };

static bool name_folder(const char *chosen, char path[PATH_MAX], Problem *problem)
{
    const char *xdg = getenv("XDG_DATA_HOME");
    char home[PATH_MAX];
    int length;
    if (chosen)
        length = snprintf(path, PATH_MAX, "%s", chosen);
    else if (xdg && xdg[0] == '/') /* the specification says to ignore a relative one */
        length = snprintf(path, PATH_MAX, "%s/pacmates", xdg);
    else if (uv_os_homedir(home, &(size_t){sizeof home}) == 0)
        length = snprintf(path, PATH_MAX, "%s/.local/share/pacmates", home);
    else
        return problem_set(problem, "There is no home folder to keep data in; give --data.");
    return length < PATH_MAX - FILE_NAME_ROOM ||
           problem_set(problem, "The data folder's name is too long.");
}

bool data_folder_prepare(const char *chosen, char path[PATH_MAX], Problem *problem)
{
    if (!name_folder(chosen, path, problem))
        return false;
    return file_make_folder(path) ||
           problem_set(problem, "The data folder %s can't be made: %s.", path, strerror(errno));
}
