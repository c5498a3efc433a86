/* A draft holds its file's path, a NUL, the base digest, a NUL, and the maze. */
#include "client/mazetool/editor/draft.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/maze/files/source.h"
#include "common/system/file.h"
#include "common/system/lock.h"
#include "common/system/path.h"

#define DRAFTS "drafts"

/* Each write replaces the draft's file, so its lock is on a hidden one beside it. */
static Path lock_path(const Draft *draft)
{
    return path_beside(draft->path.text,
                       phrase_format(".%s.lock", path_name(draft->path.text)).text);
}

/* Returns false if another editor holds it. Where no lock can be made, none is held either. */
static bool hold(Draft *draft)
{
    draft->lock = lock_try(lock_path(draft).text, true);
    return draft->lock || errno != EWOULDBLOCK;
}

void draft_release(Draft *draft)
{
    if (draft->lock)
        fclose(draft->lock);
    *draft = (Draft){0};
}

/* Makes an empty file under a name that no other editor has. Returns an errno. */
static int claim_name(Draft *draft)
{
    Path path = user_path(USER_STATE, DRAFTS "/draft-XXXXXX");
    int error = file_make_folders(path.text);
    if (error)
        return error;
    FILE *file = lock_new_file(path.text);
    if (!file)
        return errno;
    fclose(file);
    draft->path = path;
    hold(draft); /* Nobody else takes an empty draft. */
    return draft->lock || errno == ENOLCK || errno == ENOTSUP ? 0 : errno;
}

bool draft_keep(Draft *draft, const Document *document, const Grid *rows, Problem *problem)
{
    bool is_first = !draft->path.text[0];
    int error = is_first ? claim_name(draft) : 0;
    if (!error) {
        Buffer text = {0}, contents = {0};
        maze_format(rows, &text);
        buffer_append(&contents, document->path.text, strlen(document->path.text) + 1);
        buffer_append(&contents, document->base_digest, sizeof document->base_digest);
        buffer_append(&contents, text.bytes, text.length);
        error = file_replace(draft->path.text, &contents, FILE_DRAFT);
        buffer_free(&text);
        buffer_free(&contents);
    }
    if (error && is_first)
        draft_drop(draft);
    return !error || problem_set(problem, "%s", strerror(error));
}

void draft_drop(Draft *draft)
{
    if (draft->path.text[0] && (unlink(draft->path.text) == 0 || errno == ENOENT)) {
        unlink(lock_path(draft).text);
        draft_release(draft);
    }
}

bool draft_scan(DraftScan *scan)
{
    Path folder = user_path(USER_STATE, DRAFTS "/");
    if (!scan->folder)
        scan->folder = opendir(folder.text);
    if (!scan->folder)
        return false;
    Draft *draft = &scan->draft;
    for (const struct dirent *entry; draft_release(draft), (entry = readdir(scan->folder));) {
        struct stat status;
        buffer_clear(&scan->contents);
        draft->path = path_beside(folder.text, entry->d_name);
        if (entry->d_name[0] != '.' && stat(draft->path.text, &status) == 0 && status.st_size > 0 &&
            hold(draft) && file_read(draft->path.text, SOURCE_MAX_BYTES, &scan->contents) == 0 &&
            scan->contents.bytes[0] == '/')
            return true;
    }
    closedir(scan->folder);
    buffer_free(&scan->contents);
    return false;
}

Grid draft_find(const char *document_path, Draft *draft)
{
    Grid newest = {0};
    size_t digest_at = strlen(document_path) + 1, maze_at = digest_at + DOCUMENT_DIGEST_SIZE;
    time_t newest_time = 0;
    for (DraftScan scan = {0}; draft_scan(&scan);) {
        const Buffer contents = scan.contents;
        struct stat status;
        Grid rows;
        if (contents.length <= maze_at || strcmp(contents.bytes, document_path) != 0 ||
            stat(scan.draft.path.text, &status) != 0 ||
            (newest.tiles && status.st_mtime <= newest_time) ||
            !document_read_rows(contents.bytes + maze_at, contents.length - maze_at,
                                scan.draft.path.text, NULL, &rows, &(Problem){""}))
            continue;
        grid_free(&newest);
        newest = rows;
        newest_time = status.st_mtime;
        draft_release(draft);
        *draft = scan.draft;
        scan.draft.lock = NULL;
        TEXT_COPY(draft->base_digest, contents.bytes + digest_at);
    }
    return newest;
}
