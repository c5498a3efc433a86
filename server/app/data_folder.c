#include "server/app/data_folder.h"

#include <errno.h>
#include <string.h>

#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/user_path.h"

enum { FILE_NAME_ROOM = 64 };

bool data_folder_name(const char *chosen, char path[PATH_MAX], Problem *problem)
{
    int error = chosen ? 0 : user_path(USER_DATA, "", path);
    if (error == ENOENT)
        return problem_set(problem, "There is no home folder to keep data in; give --data.");
    if (chosen)
        text_copy(path, PATH_MAX, chosen);
    else
        path[strlen(path) - 1] = '\0'; /* the slash before the empty name */
    return strlen(path) < PATH_MAX - FILE_NAME_ROOM ||
           problem_set(problem, "The data folder's name is too long.");
}

bool data_folder_prepare(const char *chosen, char path[PATH_MAX], Problem *problem)
{
    if (!data_folder_name(chosen, path, problem))
        return false;
    return file_make_folder(path) ||
           problem_set(problem, "The data folder %s can't be made: %s.", path, strerror(errno));
}
