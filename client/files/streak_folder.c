/* Each daily that was played is an empty file, named by the game's own date. So neither the clock
 * nor the time zone of this machine counts, and clients that run together can't undo each other. */
#include <string.h>
#include <unistd.h>

#include "client/files/data_folder.h"
#include "common/system/file.h"
#include "common/system/path.h"

static Path path_of_day(int day)
{
    return user_path(USER_DATA, phrase_format("daily/%s", daily_date(day).text).text);
}

static bool was_played(int day)
{
    return access(path_of_day(day).text, F_OK) == 0;
}

bool streak_folder_update(Streak *streak, Problem *problem)
{
    Path path = path_of_day(streak->day);
    int error = streak->played ? file_make_folders(path.text) : 0;
    if (streak->played && !error)
        error = file_replace(path.text, &(Buffer){0}, FILE_DOCUMENT);
    streak->played |= was_played(streak->day);
    for (streak->days_before = 0; was_played(streak->day - 1 - streak->days_before);)
        streak->days_before++;
    return !error || problem_set(problem, "Your streak can't be saved in %s: %s.", path.text,
                                 strerror(error));
}
