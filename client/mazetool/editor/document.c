#include "client/mazetool/editor/document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/digest.h"
#include "common/base/text.h"
#include "common/maze/files/source.h"
#include "common/system/file.h"
#include "common/terms/limits.h"

enum { MAX_SYMLINKS = 40 };

/* Works as realpath does, but the file may be missing, even behind a symlink. Returns an errno. */
static int resolve(const char *given, Path *path)
{
    Path at = path_format("%s", given);
    for (int symlinks = 0; !realpath(at.text, path->text); symlinks++) {
        char folder[PATH_MAX], target[PATH_MAX] = "";
        const char *name = path_name(at.text);
        if (errno != ENOENT || symlinks == MAX_SYMLINKS || !name[0] ||
            !realpath(path_beside(at.text, ".").text, folder))
            return errno;
        *path = path_format("%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name);
        if (readlink(at.text, target, sizeof target - 1) < 0)
            return strlen(path->text) < PATH_MAX ? 0 : ENAMETOOLONG;
        at = path_beside(target[0] == '/' ? "" : path->text, target);
    }
    return 0;
}

static void digest_contents(const Buffer *contents, char digest[DOCUMENT_DIGEST_SIZE])
{
    digest_text(contents->bytes, contents->length, digest, DOCUMENT_DIGEST_SIZE);
}

bool document_name(Document *document, const char *path, Problem *problem)
{
    *document = (Document){.line_end = "\n"};
    text_sanitize(path_name(path), document->name, sizeof document->name);
    struct stat status;
    int error = resolve(path, &document->path);
    if (error)
        return problem_set(problem, "%.400s: %s", path,
                           error == ENOENT ? "its folder does not exist" : strerror(error));
    if (stat(document->path.text, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return problem_set(problem, "%.400s is not a plain file", path);
    if (!source_read_file(document->path.text, &document->contents, problem)) {
        document_free(document);
        return false;
    }
    digest_contents(&document->contents, document->base_digest);
    return true;
}

bool document_read_rows(const char *text, size_t length, const char *name, const char *legend,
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

/* Returns the text that saving would write. */
static Buffer format(const Document *document, const Grid *rows)
{
    Buffer plain = {0}, text = {0};
    maze_format(rows, &plain);
    for (const char *line = plain.bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
        buffer_append(&text, line, end - line);
        buffer_append_text(&text, document->line_end);
    }
    buffer_free(&plain);
    return text;
}

bool document_open(Document *document, const char *path, const char *legend, Problem *problem)
{
    if (!document_name(document, path, problem))
        return false;
    const Buffer *contents = &document->contents;
    if (contents->length == 0)
        return true;
    if (!document_read_rows(contents->bytes, contents->length, path, legend, &document->rows,
                            problem)) {
        document_free(document);
        return false;
    }
    if (strstr(contents->bytes, "\r\n"))
        document->line_end = "\r\n";
    Buffer plain = format(document, &document->rows);
    bool lacks_last_newline = contents->length + strlen(document->line_end) == plain.length;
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
    file_read(document->path.text, SOURCE_MAX_BYTES, &now);
    char digest[DOCUMENT_DIGEST_SIZE];
    digest_contents(&now, digest);
    bool stale = now.length > 0 && strcmp(digest, document->base_digest) != 0;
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
    Buffer text = format(document, rows);
    int error = check_writable(document->path.text);
    if (!error)
        error = file_replace(document->path.text, &text, FILE_DOCUMENT);
    if (error) {
        buffer_free(&text);
        return problem_set(problem, "%s", strerror(error));
    }
    document_free(document);
    document->contents = text;
    digest_contents(&text, document->base_digest);
    document->rows = grid_copy(rows);
    document->other_form = false;
    return true;
}
