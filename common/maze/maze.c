#include "common/maze/maze.h"

#include <stdlib.h>
#include <string.h>

void maze_free(Maze *maze)
{
    grid_free(&maze->grid);
    free(maze->player_starts);
    free(maze->ghost_starts);
    *maze = (Maze){0};
}

/* Lists the tiles that hold each of `cells` in turn, and makes floor of them. */
static Point *lift_starts(Grid *drawing, const char *cells, int *count)
{
    Buffer starts = {0};
    char *end = drawing->tiles + grid_area(drawing);
    for (; *cells; cells++) {
        for (char *at = drawing->tiles; (at = memchr(at, *cells, end - at));) {
            Point start = grid_point(drawing, (int)(at - drawing->tiles));
            buffer_append(&starts, (const char *)&start, sizeof start);
            *at = TILE_FLOOR;
        }
    }
    *count = (int)(starts.length / sizeof(Point));
    return (void *)starts.bytes;
}

Maze maze_from_drawing(Grid drawing, DigitMeaning digits)
{
    Maze maze = {.grid = drawing};
    maze.player_starts = lift_starts(&maze.grid, digits == DIGITS_ARE_PLAYERS ? "12345678P" : "P",
                                     &maze.player_start_count);
    maze.ghost_starts = lift_starts(&maze.grid, "12345678G", &maze.ghost_start_count);
    const char *goal = memchr(drawing.tiles, CELL_GOAL, grid_area(&drawing));
    if (goal) {
        maze.has_goal = true;
        maze.goal = grid_point(&drawing, (int)(goal - drawing.tiles));
        grid_set(&maze.grid, maze.goal, TILE_FLOOR);
    }
    return maze;
}

Grid maze_to_drawing(const Maze *maze)
{
    Grid drawing = grid_copy(&maze->grid);
    for (int i = 0; i < maze->player_start_count; i++)
        grid_set(&drawing, maze->player_starts[i], (Tile)CELL_PLAYER);
    for (int i = 0; i < maze->ghost_start_count; i++)
        grid_set(&drawing, maze->ghost_starts[i], (Tile)CELL_GHOST);
    return drawing;
}

Grid maze_to_rows(const Maze *maze)
{
    Grid rows = maze_to_drawing(maze);
    if (maze->has_goal)
        grid_set(&rows, maze->goal, (Tile)CELL_GOAL);
    return rows;
}

Maze maze_from_rows(const Grid *rows)
{
    return maze_from_drawing(grid_copy(rows), DIGITS_ARE_GHOSTS);
}

bool maze_rows_equal(const Grid *a, const Grid *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->tiles, b->tiles, grid_area(a)) == 0;
}
