#include "common/grid/link.h"

#include "common/grid/motion.h"

bool link_spans(const Grid *grid, Point a, Point b)
{
    int length = abs(a.x - b.x) + abs(a.y - b.y);
    if ((a.x != b.x && a.y != b.y) || length < 2 || length > LONGEST_LINK_TILES)
        return false;
    Direction dir = a.x < b.x ? DIR_RIGHT : a.x > b.x ? DIR_LEFT : a.y < b.y ? DIR_DOWN : DIR_UP;
    for (; !point_equal(a, b); a = grid_neighbour(grid, a, dir))
        if (!motion_is_open(grid, a, dir))
            return false;
    return true;
}

static bool is_between(int value, int a, int b)
{
    return value > min_int(a, b) && value < max_int(a, b);
}

bool link_covers(Point a, Point b, Point tile)
{
    return (a.y == b.y && tile.y == a.y && is_between(tile.x, a.x, b.x)) ||
           (a.x == b.x && tile.x == a.x && is_between(tile.y, a.y, b.y));
}
