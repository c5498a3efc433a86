#include "common/maze/files/open.h"

#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/maze/files/source.h"

static int find_builtin(const char *name)
{
    for (int i = 0; i < maze_builtin_count(); i++)
        if (strcmp(name, maze_builtin_name(i)) == 0)
            return i;
    return -1;
}

static bool is_series(const char *name)
{
    return strcmp(name, MAZE_TOUR) == 0 || strcmp(name, MAZE_GATES) == 0 ||
           strcmp(name, MAZE_RANDOM) == 0;
}

bool maze_name_is_reserved(const char *name)
{
    return find_builtin(name) >= 0 || is_series(name);
}

const char *maze_locate(const char *name, Path *own)
{
    if (!name || strchr(name, '/') || strcmp(name, "-") == 0 || maze_name_is_reserved(name) ||
        access(name, F_OK) == 0)
        return name;
    static const char *const endings[] = {"", ".txt"};
    for (int i = 0; name[0] && i < COUNT_OF(endings); i++) {
        *own = user_path(USER_DATA, path_format(USER_MAZES "/%s%s", name, endings[i]).text);
        if (access(own->text, F_OK) == 0)
            return own->text;
    }
    return name;
}

static bool open_file(const char *path, const char *legend, Maze *maze, Problem *problem)
{
    Buffer contents = {0};
    bool read =
        source_read_file(path, &contents, problem) &&
        maze_parse_with_legend(contents.bytes, contents.length, path, legend, maze, problem);
    buffer_free(&contents);
    if (read)
        return true;
    if (strpbrk(path, "./") || strcmp(path, "-") == 0 || access(path, F_OK) == 0)
        return false;
    Problem reason = *problem; /* A bare word that is no file may be a misspelt name. */
    return problem_set(problem, "%s (`pacmates-maze list` names the built-in mazes)", reason.text);
}

bool maze_open(const char *name, const char *legend, Maze *maze, bool *built_in, Problem *problem)
{
    *maze = (Maze){0};
    int index = find_builtin(name);
    if (built_in)
        *built_in = index >= 0;
    if (!maze_name_is_reserved(name))
        return open_file(name, legend, maze, problem);
    if (legend)
        return problem_set(problem,
                           "--legend is for a file, and %s is built in; a file of that "
                           "name is ./%s",
                           name, name);
    if (index < 0)
        return problem_set(problem,
                           "%s is the game's name for a series of mazes; a file of that "
                           "name is ./%s",
                           name, name);
    *maze = maze_builtin(index);
    return true;
}
