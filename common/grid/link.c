#include "common/grid/link.h"

#include <string.h>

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

/* A tile of the breadth-first flood round a ghost. */
typedef struct {
    Point tile;
    int spot; /* its place in a square that has the ghost in its middle */
    int steps, from;
    Direction dir; /* of the step onto it */
} Reach;

enum { MAX_REACH = 2 * PINCER_TILES * (PINCER_TILES + 1) + 1, SIDE = 2 * PINCER_TILES + 1 };

/* Floods until it has come to all of the `count` tiles, and notes where in the flood each is. */
static void flood_round(const Grid *grid, Point ghost, const Point *tiles, int count,
                        Reach flood[MAX_REACH], int *found)
{
    bool is_reached[SIDE * SIDE] = {[SIDE * SIDE / 2] = true};
    flood[0] = (Reach){ghost, SIDE * SIDE / 2, .dir = DIR_NONE};
    for (int i = 0, queued = 1, missing = count; i < queued && missing > 0; i++) {
        const Reach here = flood[i];
        for (int k = 0; k < count; k++) {
            if (point_equal(tiles[k], here.tile) && found[k] < 0) {
                found[k] = i;
                missing--;
            }
        }
#pragma GCC unroll 4
        for (Direction dir = 0; dir < DIR_NONE; dir++) {
            Point next = grid_neighbour(grid, here.tile, dir);
            int spot = here.spot + direction_dx(dir) + SIDE * direction_dy(dir);
            if (here.steps < PINCER_TILES && !is_reached[spot] &&
                tile_is_walkable(grid_at(grid, next))) {
                is_reached[spot] = true;
                flood[queued++] = (Reach){next, spot, here.steps + 1, i, dir};
            }
        }
    }
}

/* One who is leaving the tile may have turned on it, and so may have come from any side but the one
 * ahead. */
unsigned pincer_sides_on_tile(const Grid *grid, const Body *body)
{
    bool is_leaving = !point_equal(body_next_tile(body, grid), body_tile(body, grid));
    return is_leaving ? ~(1U << body->dir) : 1U << direction_opposite(body->dir);
}

bool pincer_measure(const Grid *grid, const Movers *movers, Point ghost, Jaw jaws[MAX_PLAYERS])
{
    Body centre = body_at(ghost, DIR_UP);
    Point tiles[MAX_PLAYERS];
    int ids[MAX_PLAYERS], found[MAX_PLAYERS], near = 0;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Body *body = movers->bodies[id];
        if (!body || body_units_apart(body, &centre, grid) >= (PINCER_TILES + 1) * UNITS_PER_TILE)
            continue;
        tiles[near] = body_tile(body, grid);
        found[near] = -1;
        ids[near++] = id;
    }
    if (near < 2)
        return false;
    Reach flood[MAX_REACH];
    flood_round(grid, ghost, tiles, near, flood, found);
    memset(jaws, 0, MAX_PLAYERS * sizeof *jaws);
    while (near-- > 0) {
        int id = ids[near], at = found[near];
        if (at < 0)
            continue;
        jaws[id].steps = flood[at].steps;
        for (; at > 0; at = flood[at].from)
            jaws[id].way[flood[at].steps - 1] = flood[at].dir;
        jaws[id].sides = jaws[id].steps > 0 ? 1U << jaws[id].way[0]
                                            : pincer_sides_on_tile(grid, movers->bodies[id]);
    }
    return true;
}

static void count_while(bool in_place, int *ticks, int most)
{
    *ticks = in_place ? min_int(*ticks + 1, most) : 0;
}

void arming_tick(Arming *arming, const Grid *grid, const Movers *movers, bool charged,
                 const bool holds[MAX_PAIRS])
{
    EACH_PAIR (a, b) {
        const Body *one = movers->bodies[a], *other = movers->bodies[b];
        int pair = pair_of(a, b);
        count_while(charged && one && other &&
                        link_spans(grid, body_tile(one, grid), body_tile(other, grid)),
                    &arming->link_ticks[pair], LINK_ARMING_TICKS);
        count_while(holds[pair], &arming->pincer_ticks[pair], PINCER_ARMING_TICKS);
    }
}
