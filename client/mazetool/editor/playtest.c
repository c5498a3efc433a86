/* Plays the maze with `pacmates solo`, in a temporary folder, so that no score is kept. */
#include "client/mazetool/editor/editor.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/system/file.h"
#include "common/system/subprocess.h"
#include "common/terms/modes.h"

enum { OPEN_FOLDERS = 4 };

static bool run_game(Window *window, const char *const *arguments, Problem *problem)
{
    SubprocessExit ended;
    if (!window_lend(window, arguments, &ended, problem))
        return false;
    if (ended.killed_by)
        return problem_set(problem, "The game has crashed: %s.", strsignal(ended.killed_by));
    /* A game that fails says why. One that says nothing was ended by its player, with Ctrl-C. */
    return ended.status == EXIT_SUCCESS || !problem->text[0];
}

/* The game calls a maze by its file's name. */
static bool write_maze(const char *path, const Grid *rows, Problem *problem)
{
    Buffer text = {0};
    maze_format(rows, &text);
    int error = file_make_folders(path);
    error = error ? error : file_replace(path, &text, FILE_DRAFT);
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

static bool play_in_folder(Window *window, const Grid *rows, const char *name, Problem *problem)
{
    char base[PATH_MAX] = "";
    uv_os_tmpdir(base, &(size_t){sizeof base});
    Path folder = path_format("%s/pacmates-XXXXXX", base);
    if (!mkdtemp(folder.text))
        return problem_set(problem, "Can't make a temporary folder: %s.", strerror(errno));
    Path maze = path_format("%s/maze/%s", folder.text, name);
    const char *mode = modes[grid_count(rows, TILE_GATE) > 0 ? MODE_TEAMWORK : MODE_CLASSIC].name;
    const char *const arguments[] = {"pacmates", "solo",   "--maze",
                                     maze.text,  "--data", folder.text,
                                     "--mode",   mode,     window->ascii ? "--ascii" : NULL,
                                     NULL};
    bool played = write_maze(maze.text, rows, problem) && run_game(window, arguments, problem);
    nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return played;
}

void editor_playtest(Editor *editor)
{
    Problem problem;
    bot_games_stop(&editor->games); /* The window waits for all else on its loop to end. */
    if (!play_in_folder(&editor->window, &editor->sketch.rows, editor->document.name, &problem))
        editor_say(editor, WARNING, "%s", problem.text);
}
