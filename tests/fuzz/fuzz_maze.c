/* Any bytes are either a sound maze or a printable reason why not. An input that starts with
 * "legend " has the text of --legend on its first line. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/maze/maze.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_maze(const Maze *maze)
{
    const Grid *grid = &maze->grid;
    assert(grid->width > 0 && grid->width <= MAZE_MAX_SIDE_TILES);
    assert(grid->height > 0 && grid->height <= MAZE_MAX_SIDE_TILES);
    for (int i = 0; i < grid_area(grid); i++)
        assert(grid->tiles[i] && strchr(" %-.o=^", grid->tiles[i]));
    for (int i = 0; i < maze->player_start_count; i++)
        assert(grid_at(grid, maze->player_starts[i]) == TILE_FLOOR);
    for (int i = 0; i < maze->ghost_start_count; i++)
        assert(grid_at(grid, maze->ghost_starts[i]) == TILE_FLOOR);
    assert(!maze->has_goal || grid_at(grid, maze->goal) == TILE_FLOOR);
}

static void check_round_trip(const Maze *maze)
{
    Grid rows = maze_to_rows(maze);
    Buffer text = {0};
    maze_format(&rows, &text);
    Maze again;
    bool read = maze_parse(text.bytes, text.length, "again", &again, &(Problem){""});
    assert(read);
    Grid rows_again = maze_to_rows(&again);
    assert(maze_rows_equal(&rows, &rows_again));
    grid_free(&rows_again);
    maze_free(&again);
    buffer_free(&text);
    grid_free(&rows);
}

/* Takes the legend's line off the text. The caller frees it. */
static char *take_legend(const char **text, size_t *size)
{
    static const char mark[] = "legend ";
    size_t mark_length = strlen(mark);
    if (*size <= mark_length || memcmp(*text, mark, mark_length) != 0)
        return NULL;
    const char *end = memchr(*text, '\n', *size);
    if (!end)
        return NULL;
    char *legend = strndup(*text + mark_length, end - *text - mark_length);
    *size -= end + 1 - *text;
    *text = end + 1;
    return legend;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Maze maze;
    Problem problem = {0};
    bool playable = false;
    const char *text = (const char *)data;
    char *legend = take_legend(&text, &size);
    if (maze_parse_with_legend(text, size, "fuzz", legend, &maze, &problem)) {
        check_maze(&maze);
        check_round_trip(&maze);
        playable = maze_is_playable(&maze, &problem);
        maze_free(&maze);
    }
    free(legend);
    char printable[sizeof problem.text];
    text_sanitize(problem.text, printable, sizeof printable);
    assert(playable || (*printable && strcmp(printable, problem.text) == 0));
    return 0;
}
