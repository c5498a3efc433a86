#include "client/mazetool/document.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/digest.h"
#include "common/base/file.h"
#include "common/base/file_replace.h"
#include "common/base/text.h"
#include "common/base/user_path.h"
#include "common/maze/source.h"
#include "common/terms/limits.h"

enum { MAX_LINKS = 40, DRAFT_NAME_SIZE = 27 };

#define DRAFTS "drafts"

/* The length of a path's folder, with its last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* As realpath, but the file itself may be missing, also at the end of a link. Returns an errno. */
static int resolve(const char *given, char path[PATH_MAX])
{
    char at[PATH_MAX], target[PATH_MAX] = "", folder[PATH_MAX];
    if (snprintf(at, sizeof at, "%s", given) >= PATH_MAX)
        return ENAMETOOLONG;
    for (int links = 0; !realpath(at, path); links++) {
        if (errno != ENOENT || links == MAX_LINKS || !at[folder_length(at)])
            return errno;
        char here[PATH_MAX + 1];
        snprintf(here, sizeof here, "%.*s.", folder_length(at), at);
        if (!realpath(here, folder))
            return errno;
        const char *above = strcmp(folder, "/") == 0 ? "" : folder;
        ssize_t length = readlink(at, target, sizeof target - 1);
        if (length < 0)
            return snprintf(path, PATH_MAX, "%s/%s", above, at + folder_length(at)) < PATH_MAX
                       ? 0
                       : ENAMETOOLONG;
        target[length] = '\0';
        if (snprintf(at, sizeof at, "%s/%s", target[0] == '/' ? "" : above, target) >= PATH_MAX)
            return ENAMETOOLONG;
    }
    return 0;
}

bool document_name(Document *document, const char *path, Problem *problem)
{
    *document = (Document){0};
    text_sanitize(path + folder_length(path), document->name, sizeof document->name);
    struct stat status;
    int error = resolve(path, document->path);
    if (error)
        return problem_set(problem, "%.400s: %s", path,
                           error == ENOENT ? "its folder does not exist" : strerror(error));
    if (stat(document->path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return problem_set(problem, "%.400s is not a plain file", path);
    if (source_read_file(document->path, &document->contents, problem))
        return true;
    document_free(document);
    return false;
}

static bool read_rows(const char *text, size_t length, const char *name, const char *legend,
                      Grid *rows, Problem *problem)
{
    Maze maze;
    if (!maze_parse_with_legend(text, length, name, legend, &maze, problem))
        return false;
    int width = maze.grid.width, height = maze.grid.height;
    bool fits = width <= MAX_PLAY_SIDE_TILES && height <= MAX_PLAY_SIDE_TILES;
    if (fits)
        *rows = maze_to_rows(&maze);
    maze_free(&maze);
    return fits || problem_set(problem,
                               "%.400s is %dx%d tiles, and the limit for editing and play is %dx%d",
                               name, width, height, MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES);
}

bool document_open(Document *document, const char *path, const char *legend, Problem *problem)
{
    if (!document_name(document, path, problem))
        return false;
    const Buffer *contents = &document->contents;
    if (contents->length == 0)
        return true;
    if (!read_rows(contents->bytes, contents->length, path, legend, &document->rows, problem)) {
        document_free(document);
        return false;
    }
    Buffer plain = {0};
    maze_format(&document->rows, &plain);
    bool lacks_last_newline = contents->length + 1 == plain.length;
    document->other_form = (contents->length != plain.length && !lacks_last_newline) ||
                           memcmp(contents->bytes, plain.bytes, contents->length) != 0;
    buffer_free(&plain);
    return true;
}

void document_free(Document *document)
{
    buffer_free(&document->contents);
    grid_free(&document->rows);
}

bool document_holds(const Document *document, const Grid *rows)
{
    return document->rows.tiles && maze_rows_equal(&document->rows, rows);
}

bool document_is_stale(const Document *document)
{
    Buffer now = {0};
    file_read(document->path, SOURCE_MAX_BYTES, &now);
    bool stale = now.length > 0 && (now.length != document->contents.length ||
                                    memcmp(now.bytes, document->contents.bytes, now.length) != 0);
    buffer_free(&now);
    return stale;
}

/* Renaming would replace even a read-only file, and root may write to one. Returns an errno. */
static int check_writable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return EACCES;
    return access(path, W_OK) == 0 ? 0 : errno;
}

bool document_save(Document *document, const Grid *rows, Problem *problem)
{
    Buffer text = {0};
    maze_format(rows, &text);
    int error = check_writable(document->path);
    if (!error)
        error = file_replace(document->path, &text, FILE_DOCUMENT);
    if (error) {
        buffer_free(&text);
        return problem_set(problem, "%s", strerror(error));
    }
    document_free(document);
    document->contents = text;
    document->rows = grid_copy(rows);
    document->other_form = false;
    return true;
}

/* A draft is named by the digest of its file's path. It holds that path, a NUL, and the maze. */
static int name_draft(const char *path, char draft[PATH_MAX])
{
    char name[sizeof DRAFTS + DRAFT_NAME_SIZE] = DRAFTS "/";
    digest_text(path, strlen(path), name + sizeof DRAFTS, DRAFT_NAME_SIZE);
    return user_path(USER_STATE, name, draft);
}

bool document_keep_draft(const Document *document, const Grid *rows, Problem *problem)
{
    char draft[PATH_MAX], folder[PATH_MAX];
    int error = name_draft(document->path, draft);
    if (!rows) {
        if (!error)
            unlink(draft);
        return true;
    }
    if (!error && (user_path(USER_STATE, DRAFTS, folder) != 0 || !file_make_folder(folder)))
        error = errno;
    if (!error) {
        Buffer text = {0}, contents = {0};
        maze_format(rows, &text);
        buffer_append(&contents, document->path, strlen(document->path) + 1);
        buffer_append(&contents, text.bytes, text.length);
        error = file_replace(draft, &contents, FILE_DRAFT);
        buffer_free(&text);
        buffer_free(&contents);
    }
    return !error || problem_set(problem, "%s", strerror(error));
}

Grid document_read_draft(const char *path)
{
    char draft[PATH_MAX];
    Buffer contents = {0};
    Grid rows = {0};
    size_t skipped = strlen(path) + 1;
    if (name_draft(path, draft) == 0 && file_read(draft, SOURCE_MAX_BYTES, &contents) == 0 &&
        contents.length > skipped)
        read_rows(contents.bytes + skipped, contents.length - skipped, draft, NULL, &rows,
                  &(Problem){""});
    buffer_free(&contents);
    return rows;
}

void document_list_drafts(void (*found)(void *self, const char *path), void *self)
{
    char folder[PATH_MAX];
    DIR *drafts = user_path(USER_STATE, DRAFTS, folder) == 0 ? opendir(folder) : NULL;
    if (!drafts)
        return;
    for (const struct dirent *entry; (entry = readdir(drafts));) {
        char draft[PATH_MAX + sizeof entry->d_name];
        snprintf(draft, sizeof draft, "%s/%s", folder, entry->d_name);
        Buffer contents = {0};
        if (entry->d_name[0] != '.' && file_read(draft, SOURCE_MAX_BYTES, &contents) == 0 &&
            contents.bytes[0] == '/')
            found(self, contents.bytes);
        buffer_free(&contents);
    }
    closedir(drafts);
}
