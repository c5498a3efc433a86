#include "server/rooms/catalog.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/base/text.h"

static const char tour[] = "tour";
static const char random_mazes[] = "random";

static void add_choice(Catalog *catalog, const char *name)
{
    assert(catalog->choice_count < MAX_MAZE_CHOICES);
    text_copy(catalog->choices[catalog->choice_count++], MAZE_NAME_SIZE, name);
}

static void add_board(Catalog *catalog, const char *name, Maze maze, Search *search)
{
    NamedBoard *entry = &catalog->boards[catalog->board_count++];
    TEXT_COPY(entry->name, name);
    entry->board = board_new(maze, search);
    board_keep_scents(entry->board);
}

static bool load_file(const char *path, Maze *maze, Problem *problem)
{
    if (!maze_load(path, maze, problem))
        return false;
    Problem reason;
    if (maze_is_playable(maze, &reason))
        return true;
    maze_free(maze);
    return problem_set(problem, "%s: %s", path, reason.text);
}

static bool is_known_name(const char *name)
{
    for (int i = 0; i < maze_builtin_count(); i++)
        if (strcmp(name, maze_builtin_name(i)) == 0)
            return true;
    return strcmp(name, tour) == 0 || strcmp(name, random_mazes) == 0;
}

static bool offer_file(Catalog *catalog, const char *path, Search *search, Problem *problem)
{
    Maze maze;
    if (!load_file(path, &maze, problem)) {
        Problem reason = *problem;
        return strpbrk(path, "./")
                   ? false
                   : problem_set(problem, "%s (`pacmates-maze list` names the built-in mazes)",
                                 reason.text);
    }
    /* It goes by the file's name, if that is fit to show and means nothing else. */
    const char *slash = strrchr(path, '/');
    char base[MAZE_NAME_SIZE];
    char name[MAZE_NAME_SIZE];
    text_sanitize(slash ? slash + 1 : path, base, sizeof base);
    if (text_accept(base, MAZE_NAME_COLUMNS, name, sizeof name) != TEXT_OK || is_known_name(name))
        TEXT_COPY(name, "custom");
    add_board(catalog, name, maze, search);
    add_choice(catalog, name);
    return true;
}

bool catalog_init(Catalog *catalog, const char *only, Search *search, Problem *problem)
{
    *catalog = (Catalog){0};
    if (only && !is_known_name(only))
        return offer_file(catalog, only, search, problem);
    add_choice(catalog, only ? only : tour);
    for (int i = 0; i < maze_builtin_count(); i++) {
        add_board(catalog, maze_builtin_name(i), maze_builtin(i), search);
        if (!only)
            add_choice(catalog, maze_builtin_name(i));
    }
    if (!only)
        add_choice(catalog, random_mazes);
    return true;
}

void catalog_free(Catalog *catalog)
{
    for (int i = 0; i < catalog->board_count; i++)
        board_release(catalog->boards[i].board);
}

int catalog_find(const Catalog *catalog, const char *choice)
{
    for (int i = 0; i < catalog->choice_count; i++)
        if (strcmp(catalog->choices[i], choice) == 0)
            return i;
    return -1;
}

static NamedBoard generate_board(uint64_t seed, Search *search)
{
    Maze maze;
    Problem problem;
    if (!maze_generate(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, seed, &maze, &problem))
        abort(); /* only a size can fail, and not this one */
    NamedBoard entry = {.board = board_new(maze, search)};
    TEXT_COPY(entry.name, random_mazes);
    return entry;
}

NamedBoard catalog_board(const Catalog *catalog, const char *choice, int level, uint64_t seed,
                         Search *search)
{
    if (strcmp(choice, random_mazes) == 0)
        return generate_board(rng_next(&(Rng){seed}) + (uint64_t)level, search);
    int index = (level - 1) % maze_builtin_count();
    for (int i = 0; i < catalog->board_count; i++)
        if (strcmp(catalog->boards[i].name, choice) == 0)
            index = i;
    board_retain(catalog->boards[index].board);
    return catalog->boards[index];
}

static bool same_points(const Point *a, int a_count, const Point *b, int b_count)
{
    return a_count == b_count && memcmp(a, b, a_count * sizeof *a) == 0;
}

static bool same_maze(const Maze *a, const Maze *b)
{
    return a->grid.width == b->grid.width && a->grid.height == b->grid.height &&
           memcmp(a->grid.tiles, b->grid.tiles, grid_area(&a->grid)) == 0 &&
           same_points(a->player_starts, a->player_start_count, b->player_starts,
                       b->player_start_count) &&
           same_points(a->ghost_starts, a->ghost_start_count, b->ghost_starts,
                       b->ghost_start_count);
}

Board *catalog_adopt(const Catalog *catalog, Maze maze, Search *search)
{
    for (int i = 0; i < catalog->board_count; i++) {
        if (same_maze(&catalog->boards[i].board->maze, &maze)) {
            maze_free(&maze);
            return board_retain(catalog->boards[i].board);
        }
    }
    return board_new(maze, search);
}
