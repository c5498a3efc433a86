#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "client/files/data_folder.h"
#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "common/system/file.h"
#include "common/system/path.h"

enum { MAX_NAMESAKES = 1000 };

static Path path_in_folder(const char *file_name)
{
    return user_path(USER_DATA, phrase_format(USER_MAZES "/%s", file_name).text);
}

static bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static FileNames list_files(void)
{
    uv_fs_t listing;
    int count = uv_fs_scandir(NULL, &listing, path_in_folder("").text, 0, NULL);
    FileNames files = {0, alloc_zeroed(max_int(count, 0), sizeof(char *))};
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;)
        if (entry.name[0] != '.' && is_plain_file(path_in_folder(entry.name).text))
            files.names[files.count++] = alloc_checked(strdup(entry.name));
    uv_fs_req_cleanup(&listing);
    return files;
}

static void name_after(const char *path, char name[MAZE_NAME_SIZE])
{
    char base[MAZE_NAME_SIZE];
    text_sanitize(path_name(path), base, sizeof base);
    if (text_accept(base, MAZE_NAME_COLUMNS, name, MAZE_NAME_SIZE) != TEXT_OK)
        text_copy(name, MAZE_NAME_SIZE, "maze");
}

bool own_mazes_open(const char *path, const char *legend, NamedDrawing *named, Problem *problem)
{
    *named = (NamedDrawing){0};
    name_after(path, named->name);
    if (!legend && maze_name_is_reserved(path))
        return true;
    Maze maze;
    if (!maze_open(path, legend, &maze, NULL, problem))
        return false;
    const Grid *grid = &maze.grid;
    if (grid->width > MAX_BROUGHT_SIDE_TILES || grid->height > MAX_BROUGHT_SIDE_TILES)
        problem_set(problem,
                    "%s is %dx%d tiles, and a room takes at most %dx%d. A larger maze needs solo "
                    "or host with --maze.",
                    named->name, grid->width, grid->height, MAX_BROUGHT_SIDE_TILES,
                    MAX_BROUGHT_SIDE_TILES);
    else if (maze.ghost_start_count > MAX_BROUGHT_GHOSTS)
        problem_set(problem,
                    "%s has %d ghost starts, and a room takes at most %d. More need solo or host "
                    "with --maze.",
                    named->name, maze.ghost_start_count, MAX_BROUGHT_GHOSTS);
    else
        named->drawing = maze_to_drawing(&maze);
    maze_free(&maze);
    return named->drawing.tiles != NULL;
}

static bool load_file(const char *file_name, NamedDrawing *maze, Problem *problem)
{
    Path path = path_in_folder(file_name);
    Problem reason;
    if (own_mazes_open(path.text, NULL, maze, &reason))
        return true;
    /* The readers begin with the whole path, and the list has no need of the folder. */
    size_t folder_length = path_name(path.text) - path.text;
    bool has_folder = strncmp(reason.text, path.text, folder_length) == 0;
    return problem_set(problem, "%s", reason.text + (has_folder ? folder_length : 0));
}

/* The name is a stranger's, so only its harmless characters go into a file's. */
static void make_stem(const char *name, char stem[MAZE_NAME_SIZE])
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
    text_sanitize(name + strspn(name, ".-"), stem, MAZE_NAME_SIZE);
    const char *ending = path_ending(stem);
    if (ending)
        stem[ending - stem] = '\0';
    for (char *at = stem; *at; at++)
        if ((unsigned char)*at < 0x80 && !strchr(harmless, *at))
            *at = '_';
    if (!stem[0])
        text_copy(stem, MAZE_NAME_SIZE, "maze");
}

static bool file_holds(const char *path, const Grid *drawing)
{
    NamedDrawing other;
    if (!is_plain_file(path) || !own_mazes_open(path, NULL, &other, &(Problem){0}))
        return false;
    bool same = maze_rows_equal(&other.drawing, drawing);
    grid_free(&other.drawing);
    return same;
}

/* EEXIST if something else has that name. */
static int keep_as(const char *file_name, const Grid *drawing, Problem *report)
{
    Path path = path_in_folder(file_name);
    if (file_holds(path.text, drawing)) {
        problem_set(report, "You have it already, as %s.", file_name);
        return 0;
    }
    Buffer text = {0};
    maze_format_exact(drawing, &text);
    int error = file_make_folders(path.text);
    error = error ? error : file_create(path.text, &text, FILE_DOCUMENT);
    buffer_free(&text);
    problem_set(report, "Kept as %s, among your mazes.", file_name);
    return error;
}

bool own_mazes_keep(const NamedDrawing *maze, Problem *report)
{
    char stem[MAZE_NAME_SIZE];
    make_stem(maze->name, stem);
    int error = keep_as(phrase_format("%s.txt", stem).text, &maze->drawing, report);
    for (int number = 2; error == EEXIST && number <= MAX_NAMESAKES; number++)
        error = keep_as(phrase_format("%s-%d.txt", stem, number).text, &maze->drawing, report);
    return !error || problem_set(report, "The maze can't be kept: %s.", strerror(error));
}

const MazeFolder own_mazes = {list_files, load_file};
