/* Any bytes are either a sound maze or a printable reason why not. */
#include <assert.h>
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
        assert(grid->tiles[i] && strchr(" %-.o", grid->tiles[i]));
    for (int i = 0; i < maze->player_start_count; i++)
        assert(grid_at(grid, maze->player_starts[i]) == TILE_FLOOR);
    for (int i = 0; i < maze->ghost_start_count; i++)
        assert(grid_at(grid, maze->ghost_starts[i]) == TILE_FLOOR);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Maze maze;
    Problem problem = {0};
    bool playable = false;
    if (maze_parse((const char *)data, size, "fuzz", &maze, &problem)) {
        check_maze(&maze);
        playable = maze_is_playable(&maze, &problem);
        maze_free(&maze);
    }
    char printable[sizeof problem.text];
    text_sanitize(problem.text, printable, sizeof printable);
    assert(playable || (*printable && strcmp(printable, problem.text) == 0));
    return 0;
}
