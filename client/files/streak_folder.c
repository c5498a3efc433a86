/* Each daily that was played is an empty file, named by the game's own date. So neither the clock
 * nor the time zone of this machine counts, and clients that run together can't undo each other. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "client/files/data_folder.h"
#include "common/system/file.h"
#include "common/system/user_path.h"

static int path_of_day(int day, char path[PATH_MAX])
{
    return user_path(USER_DATA, phrase_format("daily/%s", daily_date(day).text).text, path);
}

static bool was_played(int day)
{
    char path[PATH_MAX];
    return path_of_day(day, path) == 0 && access(path, F_OK) == 0;
}

static int store_day(int day, char path[PATH_MAX])
{
    int error = user_path(USER_DATA, "daily", path);
    if (!error && !file_make_folder(path))
        error = errno;
    error = error ? error : path_of_day(day, path);
    return error ? error : file_replace(path, &(Buffer){0}, FILE_DOCUMENT);
}

bool streak_folder_update(Streak *streak, Problem *problem)
{
    char path[PATH_MAX] = "";
    int error = streak->played ? store_day(streak->day, path) : 0;
    streak->played |= was_played(streak->day);
    for (streak->days_before = 0; was_played(streak->day - 1 - streak->days_before);)
        streak->days_before++;
    return !error ||
           problem_set(problem, "Your streak can't be saved in %s: %s.", path, strerror(error));
}
