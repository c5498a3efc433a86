#include "client/mazetool/editor/playtest.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/system/file.h"
#include "common/system/sibling.h"
#include "common/terms/modes.h"

enum { OPEN_FOLDERS = 4 };

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    *(bool *)process->data = status == 0 && signal_number == 0;
}

/* The terminal's signals are the game's to act on. We outlive them, to clear up after it. */
static void wait_for_game(uv_loop_t *loop)
{
    static const int signals[] = {SIGINT, SIGQUIT, SIGHUP};
    struct sigaction before[COUNT_OF(signals)];
    for (int i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = SIG_IGN}, &before[i]);
    uv_run(loop, UV_RUN_DEFAULT);
    for (int i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &before[i], NULL);
}

/* The game's last line says why it failed. With none, its player ended it with Ctrl-C. */
static bool take_complaint(FILE *complaints, Problem *problem)
{
    bool silent = true;
    rewind(complaints);
    for (char line[2 * sizeof problem->text]; fgets(line, sizeof line, complaints);)
        silent = problem_set(problem, "%.*s", (int)strcspn(line, "\n"), line);
    return silent;
}

static bool run_game(uv_loop_t *loop, const char *const *arguments, Problem *problem)
{
    FILE *complaints = tmpfile();
    if (!complaints)
        return problem_set(problem, "Can't make a temporary file: %s.", strerror(errno));
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, {.fd = STDIN_FILENO}},
                                      {UV_INHERIT_FD, {.fd = STDOUT_FILENO}},
                                      {UV_INHERIT_FD, {.fd = fileno(complaints)}}};
    uv_process_options_t options = {
        .exit_cb = on_exited, .stdio = streams, .stdio_count = COUNT_OF(streams)};
    bool ended_well = false;
    uv_process_t process = {.data = &ended_well};
    if (sibling_spawn(loop, &process, arguments, options, problem)) {
        wait_for_game(loop);
        ended_well = ended_well || take_complaint(complaints, problem);
    }
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    fclose(complaints);
    return ended_well;
}

/* The game calls a maze by its file's name. */
static bool write_maze(const char *folder, const char *path, const Grid *rows, Problem *problem)
{
    Buffer text = {0};
    maze_format(rows, &text);
    int error = file_make_folder(folder) ? file_replace(path, &text, FILE_DRAFT) : errno;
    buffer_free(&text);
    return !error || problem_set(problem, "Can't write a temporary file: %s.", strerror(error));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

bool playtest_run(uv_loop_t *loop, const Grid *rows, const char *name, bool ascii, Problem *problem)
{
    char base[PATH_MAX] = "", folder[PATH_MAX + 32], mazes[PATH_MAX + 64], maze[2 * PATH_MAX];
    uv_os_tmpdir(base, &(size_t){sizeof base});
    snprintf(folder, sizeof folder, "%s/pacmates-XXXXXX", base);
    if (!mkdtemp(folder))
        return problem_set(problem, "Can't make a temporary folder: %s.", strerror(errno));
    snprintf(mazes, sizeof mazes, "%s/maze", folder);
    snprintf(maze, sizeof maze, "%s/%s", mazes, name);
    const char *mode = modes[grid_count(rows, TILE_GATE) > 0 ? MODE_TEAMWORK : MODE_CLASSIC].name;
    const char *const arguments[] = {"pacmates", "solo",   "--maze",
                                     maze,       "--data", folder,
                                     "--mode",   mode,     ascii ? "--ascii" : NULL,
                                     NULL};
    bool played = write_maze(mazes, maze, rows, problem) && run_game(loop, arguments, problem);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return played;
}
