/* A draft holds its file's path, a NUL, the base digest, a NUL, and the maze. */
#include "client/mazetool/draft.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/base/file_replace.h"
#include "common/base/text.h"
#include "common/base/user_path.h"
#include "common/maze/source.h"

#define DRAFTS "drafts"

/* Makes an empty file under a name that no other editor has. Returns an errno. */
static int claim_name(Draft *draft)
{
    char folder[PATH_MAX], path[PATH_MAX];
    int error = user_path(USER_STATE, DRAFTS, folder);
    if (!error)
        error = user_path(USER_STATE, DRAFTS "/draft-XXXXXX", path);
    if (error)
        return error;
    int file = file_make_folder(folder) ? mkstemp(path) : -1;
    if (file < 0)
        return errno;
    close(file);
    TEXT_COPY(draft->path, path);
    return 0;
}

bool draft_keep(Draft *draft, const Document *document, const Grid *rows, Problem *problem)
{
    bool is_first = !draft->path[0];
    int error = is_first ? claim_name(draft) : 0;
    if (!error) {
        Buffer text = {0}, contents = {0};
        maze_format(rows, &text);
        buffer_append(&contents, document->path, strlen(document->path) + 1);
        buffer_append(&contents, document->base_digest, sizeof document->base_digest);
        buffer_append(&contents, text.bytes, text.length);
        error = file_replace(draft->path, &contents, FILE_DRAFT);
        buffer_free(&text);
        buffer_free(&contents);
    }
    if (error && is_first)
        draft_drop(draft);
    return !error || problem_set(problem, "%s", strerror(error));
}

void draft_drop(Draft *draft)
{
    if (draft->path[0] && (unlink(draft->path) == 0 || errno == ENOENT))
        draft->path[0] = '\0';
}

static DIR *open_drafts(char folder[PATH_MAX])
{
    return user_path(USER_STATE, DRAFTS, folder) == 0 ? opendir(folder) : NULL;
}

/* Reads the next draft of the folder into `contents`. False after the last. */
static bool read_next(DIR *drafts, const char *folder, char path[PATH_MAX], Buffer *contents)
{
    for (const struct dirent *entry; (entry = readdir(drafts));) {
        buffer_clear(contents);
        if (entry->d_name[0] != '.' &&
            snprintf(path, PATH_MAX, "%s/%s", folder, entry->d_name) < PATH_MAX &&
            file_read(path, SOURCE_MAX_BYTES, contents) == 0 && contents->bytes[0] == '/')
            return true;
    }
    return false;
}

Grid draft_find(const char *document_path, Draft *draft)
{
    char folder[PATH_MAX], path[PATH_MAX];
    Grid newest = {0};
    DIR *drafts = open_drafts(folder);
    if (!drafts)
        return newest;
    size_t digest_at = strlen(document_path) + 1, maze_at = digest_at + DOCUMENT_DIGEST_SIZE;
    time_t newest_time = 0;
    Buffer contents = {0};
    while (read_next(drafts, folder, path, &contents)) {
        struct stat status;
        Grid rows;
        if (contents.length <= maze_at || strcmp(contents.bytes, document_path) != 0 ||
            stat(path, &status) != 0 || (newest.tiles && status.st_mtime <= newest_time) ||
            !document_read_rows(contents.bytes + maze_at, contents.length - maze_at, path, NULL,
                                &rows, &(Problem){""}))
            continue;
        grid_free(&newest);
        newest = rows;
        newest_time = status.st_mtime;
        TEXT_COPY(draft->path, path);
        TEXT_COPY(draft->base_digest, contents.bytes + digest_at);
    }
    buffer_free(&contents);
    closedir(drafts);
    return newest;
}

void draft_list(void (*found)(void *self, const char *document_path), void *self)
{
    char folder[PATH_MAX], path[PATH_MAX];
    DIR *drafts = open_drafts(folder);
    if (!drafts)
        return;
    Buffer contents = {0};
    while (read_next(drafts, folder, path, &contents))
        found(self, contents.bytes);
    buffer_free(&contents);
    closedir(drafts);
}
