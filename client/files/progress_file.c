#include <errno.h>
#include <string.h>

#include "client/files/data_folder.h"
#include "common/system/file.h"
#include "common/system/lock.h"
#include "common/system/path.h"

enum { MAX_FILE_BYTES = 1024 * 1024 };

static const char file_name[] = "journey";

static int read_text(const char *path, Buffer *text)
{
    int error = file_read(path, MAX_FILE_BYTES, text);
    return error == ENOENT ? 0 : error;
}

bool progress_file_load(Progress *progress, Problem *problem)
{
    Path path = user_path(USER_DATA, file_name);
    Buffer text = {0};
    int error = read_text(path.text, &text);
    progress_read(&text, progress);
    buffer_free(&text);
    return !error || problem_set(problem, "Your journey can't be read from %s: %s.", path.text,
                                 strerror(error));
}

/* The lock is on the folder, since the file itself is replaced. */
static int add_to_file(const Progress *progress, const char *path)
{
    int error = file_make_folders(path);
    DIR *folder = error ? NULL : lock_folder(path_beside(path, "").text);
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
    Path path = user_path(USER_DATA, file_name);
    int error = add_to_file(progress, path.text);
    return !error || problem_set(problem, "Your journey can't be saved in %s: %s.", path.text,
                                 strerror(error));
}
