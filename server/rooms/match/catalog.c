#include "server/rooms/match/catalog.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/buffer.h"
#include "common/base/digest.h"
#include "common/base/rng.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "server/game/modes/stage.h"

static void add_choice(Catalog *catalog, const char *name)
{
    assert(catalog->choice_count < MAX_MAZE_CHOICES);
    TEXT_COPY(catalog->choices[catalog->choice_count].name, name);
    catalog->choice_count++;
}

static Board *shared_board(Catalog *catalog, Maze maze)
{
    Board *board = board_new(maze, catalog->search);
    board_share_fields(board);
    return board;
}

static Board *built_in_board(Catalog *catalog, int index)
{
    if (!catalog->built_in[index])
        catalog->built_in[index] = shared_board(catalog, maze_builtin(index));
    return catalog->built_in[index];
}

static void append_points(Buffer *text, const char *label, const Point *points, int count)
{
    for (int i = 0; i < count; i++)
        buffer_printf(text, "\n%s %d %d", label, points[i].x, points[i].y);
}

/* Scores are stored under this, so the text that it digests must never change. */
static void identify(const Maze *maze, char id[MAZE_ID_SIZE])
{
    Buffer text = {0};
    buffer_append(&text, maze->grid.tiles, grid_area(&maze->grid));
    append_points(&text, "size", &(Point){maze->grid.width, maze->grid.height}, 1);
    append_points(&text, "player", maze->player_starts, maze->player_start_count);
    append_points(&text, "ghost", maze->ghost_starts, maze->ghost_start_count);
    digest_text(text.bytes, text.length, id, MAZE_ID_SIZE);
    buffer_free(&text);
}

static bool is_taken(const Catalog *catalog, const char *name)
{
    for (int i = 0; i < maze_builtin_count(); i++)
        if (strcasecmp(name, maze_builtin_name(i)) == 0)
            return true;
    for (int i = 0; i < catalog->choice_count; i++)
        if (strcasecmp(name, catalog->choices[i].name) == 0)
            return true;
    return strcasecmp(name, MAZE_TOUR) == 0 || strcasecmp(name, MAZE_GATES) == 0 ||
           strcasecmp(name, MAZE_RANDOM) == 0;
}

MazeChoice catalog_name_file(const Catalog *catalog, const char *path, const Maze *maze)
{
    const char *slash = strrchr(path, '/');
    char base[MAZE_NAME_SIZE];
    MazeChoice choice = {0};
    text_sanitize(slash ? slash + 1 : path, base, sizeof base);
    if (text_accept(base, MAZE_NAME_COLUMNS, choice.name, sizeof choice.name) != TEXT_OK ||
        is_taken(catalog, choice.name))
        TEXT_COPY(choice.name, CUSTOM_MAZE);
    for (int number = 2; is_taken(catalog, choice.name); number++)
        snprintf(choice.name, sizeof choice.name, "custom %d", number);
    identify(maze, choice.file_id);
    return choice;
}

void catalog_offer_file(Catalog *catalog, const char *path, Maze maze)
{
    MazeChoice choice = catalog_name_file(catalog, path, &maze);
    choice.board = shared_board(catalog, maze);
    assert(catalog->choice_count < MAX_MAZE_CHOICES);
    catalog->choices[catalog->choice_count++] = choice;
}

void catalog_init(Catalog *catalog, const HubConfig *config)
{
    *catalog = (Catalog){.search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES)};
    if (!config->maze) {
        add_choice(catalog, MAZE_TOUR);
        for (int i = 0; i < TOUR_MAZES; i++)
            add_choice(catalog, maze_builtin_name(i));
        add_choice(catalog, MAZE_RANDOM);
        catalog->team_choice_count = 1 + GATED_MAZES;
        for (int i = 0; i < catalog->team_choice_count; i++)
            TEXT_COPY(catalog->team_choices[i].name,
                      i == 0 ? MAZE_GATES : maze_builtin_name(TOUR_MAZES + i - 1));
    } else if (maze_name_is_reserved(config->maze)) {
        add_choice(catalog, config->maze);
    }
}

void catalog_free(Catalog *catalog)
{
    for (int i = 0; i < catalog->choice_count; i++)
        board_release(catalog->choices[i].board);
    for (int i = 0; i < maze_builtin_count(); i++)
        board_release(catalog->built_in[i]);
    for (int i = 0; i < JOURNEY_STAGES; i++)
        board_release(catalog->stages[i]);
    search_free(catalog->search);
}

const MazeChoice *catalog_find(const Catalog *catalog, ModeId mode, const char *name)
{
    for (int i = 0; i < catalog->team_choice_count && modes[mode].teamwork; i++)
        if (strcmp(catalog->team_choices[i].name, name) == 0)
            return &catalog->team_choices[i];
    for (int i = 0; i < catalog->choice_count; i++)
        if (strcmp(catalog->choices[i].name, name) == 0)
            return &catalog->choices[i];
    return NULL;
}

Board *catalog_stage_board(Catalog *catalog, int stage)
{
    Board **board = &catalog->stages[stage - 1];
    if (!*board)
        *board = shared_board(catalog, journey_maze(stage));
    return board_retain(*board);
}

Board *catalog_generated_board(Catalog *catalog, uint64_t seed)
{
    Maze maze;
    Problem problem;
    if (!maze_generate(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, seed, &maze, &problem))
        abort(); /* only a bad size can fail, and this size is fixed */
    return board_new(maze, catalog->search);
}

Board *catalog_board(Catalog *catalog, const MazeChoice *choice, int level, uint64_t seed,
                     char *name)
{
    if (choice->board)
        return board_retain(choice->board);
    if (strcmp(choice->name, MAZE_RANDOM) == 0)
        return catalog_generated_board(catalog, rng_next(&(Rng){seed}) + (uint64_t)level);
    int index = strcmp(choice->name, MAZE_GATES) == 0 ? TOUR_MAZES + (level - 1) % GATED_MAZES
                                                      : (level - 1) % TOUR_MAZES;
    for (int i = 0; i < maze_builtin_count(); i++)
        if (strcmp(maze_builtin_name(i), choice->name) == 0)
            index = i;
    if (name)
        text_copy(name, MAZE_NAME_SIZE, maze_builtin_name(index));
    return board_retain(built_in_board(catalog, index));
}

static bool same_points(const Point *a, int a_count, const Point *b, int b_count)
{
    return a_count == b_count && memcmp(a, b, a_count * sizeof *a) == 0;
}

static bool same_maze(const Maze *a, const Maze *b)
{
    return maze_rows_equal(&a->grid, &b->grid) &&
           same_points(a->player_starts, a->player_start_count, b->player_starts,
                       b->player_start_count) &&
           same_points(a->ghost_starts, a->ghost_start_count, b->ghost_starts,
                       b->ghost_start_count);
}

Board *catalog_adopt(Catalog *catalog, Maze maze)
{
    Board *twin = NULL;
    for (int i = 0; !twin && i < catalog->choice_count; i++)
        if (catalog->choices[i].board && same_maze(&catalog->choices[i].board->maze, &maze))
            twin = catalog->choices[i].board;
    for (int i = 0; !twin && i < maze_builtin_count(); i++)
        if (same_maze(&built_in_board(catalog, i)->maze, &maze))
            twin = catalog->built_in[i];
    if (!twin)
        return board_new(maze, catalog->search);
    maze_free(&maze);
    return board_retain(twin);
}
