#include "client/mazetool/playtest.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/file.h"
#include "common/base/sibling.h"
#include "common/terms/modes.h"

enum { MAX_COMPLAINT_BYTES = 4096, OPEN_FOLDERS = 4 };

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

/* A game that ended badly but said nothing was ended by its player, with Ctrl-C. */
static bool take_complaint(FILE *complaints, Problem *problem)
{
    Buffer text = {0};
    if (fseek(complaints, 0, SEEK_SET) == 0)
        file_read_stream(complaints, MAX_COMPLAINT_BYTES, &text);
    bool silent = text.length == 0 ||
                  problem_set(problem, "%.*s", (int)strcspn(text.bytes, "\n"), text.bytes);
    buffer_free(&text);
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

static bool write_maze(const char *path, const Grid *rows, Problem *problem)
{
    Buffer text = {0};
    maze_format(rows, &text);
    FILE *file = fopen(path, "w");
    bool written = file && fputs(text.bytes, file) >= 0;
    written = file && fclose(file) == 0 && written;
    buffer_free(&text);
    return written || problem_set(problem, "Can't write a temporary file: %s.", strerror(errno));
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
    char base[PATH_MAX] = "", folder[PATH_MAX + 32], maze[2 * PATH_MAX], data[2 * PATH_MAX];
    uv_os_tmpdir(base, &(size_t){sizeof base});
    snprintf(folder, sizeof folder, "%s/pacmates-XXXXXX", base);
    if (!mkdtemp(folder))
        return problem_set(problem, "Can't make a temporary folder: %s.", strerror(errno));
    snprintf(maze, sizeof maze, "%s/%s", folder, name);
    snprintf(data, sizeof data, "%s/%s", folder, strcmp(name, "data") == 0 ? "other" : "data");
    const char *mode = modes[grid_count(rows, TILE_GATE) > 0 ? MODE_TEAMWORK : MODE_CLASSIC].name;
    const char *const arguments[] = {"pacmates", "solo",   "--maze",
                                     maze,       "--data", data,
                                     "--mode",   mode,     ascii ? "--ascii" : NULL,
                                     NULL};
    bool played = write_maze(maze, rows, problem) && run_game(loop, arguments, problem);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return played;
}
