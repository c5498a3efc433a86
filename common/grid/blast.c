#include "common/grid/blast.h"

#include "common/grid/motion.h"

int blasts_list_tiles(const Blasts *blasts, const Grid *grid, Point tiles[MAX_BLAST_TILES])
{
    int count = 0;
    for (const Blast *blast = blasts->items; blast < blasts->items + blasts->count; blast++) {
        tiles[count++] = blast->tile;
        for (Direction dir = 0; dir < DIR_NONE; dir++) {
            Point tile = blast->tile;
            for (int steps = 0; steps < blast->reach && motion_is_open(grid, tile, dir); steps++)
                tiles[count++] = tile = grid_neighbour(grid, tile, dir);
        }
    }
    return count;
}

bool blasts_cover(const Blasts *blasts, const Grid *grid, Point tile)
{
    Point tiles[MAX_BLAST_TILES];
    for (int i = blasts_list_tiles(blasts, grid, tiles); i-- > 0;)
        if (point_equal(tiles[i], tile))
            return true;
    return false;
}
