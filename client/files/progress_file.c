#include <errno.h>
#include <string.h>

#include "client/files/data_folder.h"
#include "common/system/file.h"
#include "common/system/lock.h"
#include "common/system/user_path.h"

enum { MAX_FILE_BYTES = 1024 * 1024 };

static const char file_name[] = "journey";

static int read_text(char path[PATH_MAX], Buffer *text)
{
    int error = user_path(USER_DATA, file_name, path);
    if (error)
        return error;
    error = file_read(path, MAX_FILE_BYTES, text);
    return error == ENOENT ? 0 : error;
}

bool progress_file_load(Progress *progress, Problem *problem)
{
    char path[PATH_MAX] = "";
    Buffer text = {0};
    int error = read_text(path, &text);
    progress_read(&text, progress);
    buffer_free(&text);
    return !error ||
           problem_set(problem, "Your journey can't be read from %s: %s.", path, strerror(error));
}

/* The lock is on the folder, since the file itself is replaced. */
static int add_to_file(const Progress *progress, char path[PATH_MAX])
{
    int error = user_path_prepare(USER_DATA, "", path);
    DIR *folder = error ? NULL : lock_folder(path);
    if (!folder)
        return error ? error : errno;
    Buffer text = {0};
    error = read_text(path, &text);
    progress_add_to_text(progress, &text);
    error = error ? error : file_replace(path, &text, FILE_DOCUMENT);
    buffer_free(&text);
    closedir(folder);
    return error;
}

bool progress_file_store(const Progress *progress, Problem *problem)
{
    char path[PATH_MAX] = "";
    int error = add_to_file(progress, path);
    return !error ||
           problem_set(problem, "Your journey can't be saved in %s: %s.", path, strerror(error));
}
