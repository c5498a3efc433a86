#include "client/files/settings_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/path.h"
#include "common/system/program.h"

#define FILE_NAME "settings.ini"

enum { MAX_FILE_KB = 64 };

/* A file that is not there leaves `text` empty. */
static bool read_file(const char *path, Buffer *text, Problem *problem)
{
    int error = file_read(path, (size_t)MAX_FILE_KB * 1024, text);
    if (error == EFBIG)
        return problem_set(problem, "%s is larger than %d kB.", path, MAX_FILE_KB);
    if (error == ENOENT || error == ENOTDIR)
        return true;
    if (error)
        return problem_set(problem, "%s can't be read: %s.", path, strerror(error));
    return strlen(text->bytes) == text->length ||
           problem_set(problem, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8.", path);
}

/* The problem starts with the path. */
static void report(const char *path, const Problem *problem, Problem *first)
{
    int folder_length = (int)(path_name(path) - path);
    program_complain("%s", problem->text);
    if (!first->text[0]) /* a screen has no room for the folder */
        text_sanitize(problem->text + min_int(folder_length, (int)strlen(problem->text)),
                      first->text, sizeof first->text);
}

Settings settings_file_load(Problem *fault)
{
    Path path = user_path(USER_CONFIG, FILE_NAME);
    Problem problem;
    Buffer text = {0};
    SettingsFaults faults = {0};
    Settings settings = settings_usual();
    fault->text[0] = '\0';
    if (read_file(path.text, &text, &problem))
        settings = settings_ini_read(text.bytes ? text.bytes : "", &faults);
    else
        report(path.text, &problem, fault);
    buffer_free(&text);
    for (int i = 0; i < min_int(faults.count, MAX_SETTINGS_FAULTS); i++) {
        problem_set(&problem, "%s:%d: %s", path.text, faults.list[i].line,
                    faults.list[i].cause.text);
        report(path.text, &problem, fault);
    }
    if (faults.count > MAX_SETTINGS_FAULTS)
        program_complain("%s has %d bad lines in all.", path.text, faults.count);
    return settings;
}

/* A symbolic link stays one, and a file that is read-only stays as it is. */
static int write_file(const char *path, const Buffer *text)
{
    char real[PATH_MAX];
    if (realpath(path, real))
        return access(real, W_OK) == 0 ? file_replace(real, text, FILE_DOCUMENT) : errno;
    int error = file_make_folders(path);
    return error ? error : file_replace(path, text, FILE_DOCUMENT);
}

bool settings_file_save(const Settings *before, const Settings *after, Problem *problem)
{
    Path path = user_path(USER_CONFIG, FILE_NAME);
    Buffer old = {0}, new = {0};
    Problem cause;
    bool saved = path.text[0] ? read_file(path.text, &old, &cause)
                              : problem_set(&cause, "There is no home folder.");
    if (saved) {
        settings_ini_edit(old.bytes ? old.bytes : "", before, after, &new);
        int error = write_file(path.text, &new);
        saved = !error || problem_set(&cause, "%s: %s.", path.text, strerror(error));
    }
    buffer_free(&old);
    buffer_free(&new);
    char safe[sizeof cause.text];
    if (!saved)
        text_sanitize(cause.text, safe, sizeof safe);
    return saved || problem_set(problem, "Not saved, so it lasts for this run only. %s", safe);
}
