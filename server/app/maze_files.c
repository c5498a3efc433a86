#include "server/app/maze_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/alloc.h"
#include "common/maze/files/open.h"
#include "server/app/log.h"

enum { MAX_FOLDER_MAZES = 90 };

static bool add_file(MazeFiles *files, const char *path, const char *legend, Problem *problem)
{
    Maze maze;
    Problem reason;
    if (!maze_open(path, legend, &maze, NULL, &reason))
        return problem_set(
            problem, "%s%s", reason.text,
            strpbrk(path, "./") ? "" : " (`pacmates-maze list` names the built-in mazes)");
    if (!maze_is_playable(&maze, &reason)) {
        maze_free(&maze);
        return problem_set(problem, "%s: %s", path, reason.text);
    }
    files->files = alloc_resize(files->files, (files->count + 1) * sizeof(MazeFile));
    files->files[files->count++] = (MazeFile){alloc_checked(strdup(path)), maze};
    return true;
}

static void add_from_folder(MazeFiles *files, const char *folder, const char *name)
{
    char path[PATH_MAX];
    struct stat status;
    Problem reason;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (name[0] == '.' || name[strlen(name) - 1] == '~' || stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return;
    bool added =
        files->count < MAX_FOLDER_MAZES
            ? add_file(files, path, NULL, &reason)
            : problem_set(&reason, "%s: a server offers at most %d files", path, MAX_FOLDER_MAZES);
    if (!added)
        log_event("left out of the mazes: %s", reason.text);
}

static bool add_folder(MazeFiles *files, const char *folder, Problem *problem)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return problem_set(problem, "The folder %s can't be read: %s.", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        add_from_folder(files, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool maze_files_load(MazeFiles *files, const ServerOptions *options, Problem *problem)
{
    const char *name = options->hub.maze;
    if (options->maze_folder)
        return add_folder(files, options->maze_folder, problem);
    return !name || maze_name_is_reserved(name) || add_file(files, name, options->legend, problem);
}

void maze_files_free(MazeFiles *files)
{
    for (int i = 0; i < files->count; i++) {
        free(files->files[i].path);
        maze_free(&files->files[i].maze);
    }
    free(files->files);
    *files = (MazeFiles){0};
}
