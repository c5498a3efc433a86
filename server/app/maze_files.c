#include "server/app/maze_files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/alloc.h"
#include "common/maze/files/open.h"
#include "common/system/log.h"
#include "common/system/path.h"

enum { MAX_FOLDER_MAZES = 90, LOOK_EVERY_MS = 500, OFFER_EVERY_MS = 20 };

struct MazeFile {
    char *path;
    Maze maze; /* the hub owns it once it is offered */
};

struct SeenFile {
    uint64_t inode, size;
    uv_timespec_t changed;
    bool was_tried;
};

bool maze_files_open(const char *name, const char *legend, Maze *maze, Problem *problem)
{
    Problem reason;
    if (!maze_open(name, legend, maze, NULL, problem))
        return false;
    if (maze_is_playable(maze, &reason))
        return true;
    maze_free(maze);
    return problem_set(problem, "%s: %s", name, reason.text);
}

static bool add_file(MazeFiles *files, const char *path, const char *legend, Problem *problem)
{
    Maze maze;
    if (!maze_files_open(path, legend, &maze, problem))
        return false;
    files->files = alloc_resize(files->files, (files->count + 1) * sizeof(MazeFile));
    files->files[files->count++] = (MazeFile){alloc_checked(strdup(path)), maze};
    return true;
}

static bool has_file(const MazeFiles *files, const char *path)
{
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->files[i].path, path) == 0)
            return true;
    return false;
}

/* NULL unless the last look found the file just as it is now. */
static const SeenFile *find_unchanged(const MazeFiles *files, const SeenFile *now)
{
    for (int i = 0; i < files->seen_count; i++) {
        const SeenFile *seen = &files->seen[i];
        if (seen->inode == now->inode && seen->size == now->size &&
            seen->changed.tv_sec == now->changed.tv_sec &&
            seen->changed.tv_nsec == now->changed.tv_nsec)
            return seen;
    }
    return NULL;
}

/* A file may still be being written, so a running server waits until two looks agree. One that
 * can't be played is tried again when it has changed. */
static SeenFile look_at_file(MazeFiles *files, const char *name, bool is_first_look)
{
    Path file = path_format("%s/%s", files->folder, name);
    const char *path = file.text;
    if (name[0] == '.' || name[strlen(name) - 1] == '~' || has_file(files, path))
        return (SeenFile){0};
    uv_fs_t status;
    bool is_file = uv_fs_stat(NULL, &status, path, NULL) == 0 && S_ISREG(status.statbuf.st_mode);
    uv_fs_req_cleanup(&status);
    if (!is_file)
        return (SeenFile){0};
    SeenFile now = {status.statbuf.st_ino, status.statbuf.st_size, status.statbuf.st_ctim, false};
    const SeenFile *before = find_unchanged(files, &now);
    now.was_tried = is_first_look || before;
    if (!now.was_tried || (before && before->was_tried))
        return now;
    Problem reason;
    bool added =
        files->count < MAX_FOLDER_MAZES
            ? add_file(files, path, NULL, &reason)
            : problem_set(&reason, "%s: a server offers at most %d files", path, MAX_FOLDER_MAZES);
    if (!added)
        buffer_append(&files->complaints, reason.text, strlen(reason.text) + 1);
    return now;
}

static bool look_in_folder(MazeFiles *files, bool is_first_look, Problem *problem)
{
    struct dirent **entries;
    int count = scandir(files->folder, &entries, NULL, alphasort);
    if (count < 0)
        return problem_set(problem, "The folder %s can't be read: %s.", files->folder,
                           strerror(errno));
    SeenFile *seen = alloc_zeroed(count, sizeof *seen);
    for (int i = 0; i < count; i++) {
        seen[i] = look_at_file(files, entries[i]->d_name, is_first_look);
        free(entries[i]);
    }
    free(entries);
    free(files->seen);
    files->seen = seen;
    files->seen_count = count;
    return true;
}

static void log_complaints(MazeFiles *files)
{
    const Buffer *complaints = &files->complaints;
    for (size_t at = 0; at < complaints->length; at += strlen(complaints->bytes + at) + 1)
        log_event("left out of the mazes: %s", complaints->bytes + at);
    buffer_clear(&files->complaints);
}

bool maze_files_load(MazeFiles *files, const ServerOptions *options, Problem *problem)
{
    const char *name = options->hub.maze;
    files->folder = options->maze_folder;
    if (!files->folder)
        return !name || maze_name_is_reserved(name) ||
               add_file(files, name, options->legend, problem);
    bool succeeded = look_in_folder(files, true, problem);
    log_complaints(files);
    return succeeded;
}

static void look_again(uv_work_t *work)
{
    look_in_folder(work->data, false, &(Problem){""});
}

static void on_timer(uv_timer_t *timer);

/* It offers one maze at a time, since making many boards at once would hold up the games. */
static void after_look(uv_work_t *work, int status)
{
    (void)status;
    MazeFiles *files = work->data;
    log_complaints(files);
    if (!files->hub)
        return;
    if (files->offered_count < files->count) {
        const MazeFile *file = &files->files[files->offered_count++];
        hub_offer_maze(files->hub, file->path, file->maze);
        log_event("added to the mazes: %s", file->path);
    }
    bool has_more = files->offered_count < files->count;
    uv_timer_start(&files->timer, on_timer, has_more ? OFFER_EVERY_MS : LOOK_EVERY_MS, 0);
}

static void on_timer(uv_timer_t *timer)
{
    MazeFiles *files = timer->data;
    if (files->offered_count < files->count)
        after_look(&files->work, 0);
    else
        uv_queue_work(timer->loop, &files->work, look_again, after_look);
}

void maze_files_watch(MazeFiles *files, uv_loop_t *loop, Hub *hub)
{
    for (int i = 0; i < files->count; i++)
        hub_offer_maze(hub, files->files[i].path, files->files[i].maze);
    files->offered_count = files->count;
    if (!files->folder)
        return;
    files->hub = hub;
    uv_timer_init(loop, &files->timer);
    files->timer.data = files->work.data = files;
    uv_unref((uv_handle_t *)&files->timer);
    uv_timer_start(&files->timer, on_timer, LOOK_EVERY_MS, 0);
}

void maze_files_stop(MazeFiles *files)
{
    if (files->hub)
        uv_timer_stop(&files->timer);
    files->hub = NULL;
}

void maze_files_free(MazeFiles *files)
{
    for (int i = 0; i < files->count; i++) {
        free(files->files[i].path);
        if (i >= files->offered_count)
            maze_free(&files->files[i].maze);
    }
    free(files->files);
    free(files->seen);
    buffer_free(&files->complaints);
    *files = (MazeFiles){0};
}
