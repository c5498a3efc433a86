#include "common/grid/grid.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

Grid grid_new(int width, int height, Tile fill)
{
    Grid grid = {width, height, alloc_resize(NULL, width * height)};
    memset(grid.tiles, (int)fill, grid_area(&grid));
    return grid;
}

Grid grid_copy(const Grid *grid)
{
    Grid copy = grid_new(grid->width, grid->height, TILE_FLOOR);
    memcpy(copy.tiles, grid->tiles, grid_area(grid));
    return copy;
}

void grid_free(Grid *grid)
{
    free(grid->tiles);
    *grid = (Grid){0};
}

int grid_count(const Grid *grid, Tile tile)
{
    int count = 0;
    for (int i = 0; i < grid_area(grid); i++)
        count += grid->tiles[i] == (char)tile;
    return count;
}

void grid_replace(Grid *grid, Tile old, Tile replacement)
{
    for (int i = 0; i < grid_area(grid); i++)
        if (grid->tiles[i] == (char)old)
            grid->tiles[i] = (char)replacement;
}

void grid_set_gates(Grid *grid, bool open)
{
    grid_replace(grid, open ? TILE_GATE : TILE_OPEN_GATE, open ? TILE_OPEN_GATE : TILE_GATE);
}
