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

/* A tile of the breadth-first flood round a ghost. */
typedef struct {
    Point tile;
    int steps, from;
    Direction dir; /* of the step onto it */
} Reach;

enum { MAX_REACH = 2 * PINCER_TILES * (PINCER_TILES + 1) + 1 };

static int find_reach(const Reach *flood, int count, Point tile)
{
    while (count-- > 0 && !point_equal(flood[count].tile, tile))
        continue;
    return count;
}

static int flood_round(const Grid *grid, Point ghost, Reach flood[MAX_REACH])
{
    flood[0] = (Reach){ghost, .dir = DIR_NONE};
    int count = 1;
    for (int i = 0; i < count && flood[i].steps < PINCER_TILES; i++) {
        for (Direction dir = 0; dir < DIR_NONE; dir++) {
            Point next = grid_neighbour(grid, flood[i].tile, dir);
            if (motion_is_open(grid, flood[i].tile, dir) && find_reach(flood, count, next) < 0)
                flood[count++] = (Reach){next, flood[i].steps + 1, i, dir};
        }
    }
    return count;
}

/* One who is leaving the ghost's own tile may have turned on it, and so may have come from any side
 * but the one ahead. */
static unsigned sides_taken(const Grid *grid, const Body *body, const Jaw *jaw)
{
    if (jaw->steps > 0)
        return 1U << jaw->way[0];
    bool is_leaving = !point_equal(body_next_tile(body, grid), body_tile(body, grid));
    return is_leaving ? ~(1U << body->dir) : 1U << direction_opposite(body->dir);
}

bool pincer_measure(const Grid *grid, const Movers *movers, Point ghost, Jaw jaws[MAX_PLAYERS])
{
    Body centre = body_at(ghost, DIR_UP);
    int near = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        near += movers->bodies[id] && body_units_apart(movers->bodies[id], &centre, grid) <
                                          (PINCER_TILES + 1) * UNITS_PER_TILE;
    if (near < 2)
        return false;
    Reach flood[MAX_REACH];
    int count = flood_round(grid, ghost, flood);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Body *body = movers->bodies[id];
        int at = body ? find_reach(flood, count, body_tile(body, grid)) : -1;
        jaws[id] = (Jaw){0};
        if (at < 0)
            continue;
        jaws[id].steps = flood[at].steps;
        for (; at > 0; at = flood[at].from)
            jaws[id].way[flood[at].steps - 1] = flood[at].dir;
        jaws[id].sides = sides_taken(grid, body, &jaws[id]);
    }
    return true;
}

static void count_while(bool in_place, int *ticks, int most)
{
    *ticks = in_place ? min_int(*ticks + 1, most) : 0;
}

void arming_tick(Arming *arming, const Grid *grid, const Movers *movers, bool charged,
                 const Point *hunted, int hunted_count)
{
    bool holds[MAX_PAIRS] = {false};
    for (int ghost = 0; ghost < hunted_count; ghost++) {
        Jaw jaws[MAX_PLAYERS];
        if (pincer_measure(grid, movers, hunted[ghost], jaws))
            EACH_PAIR (a, b)
                holds[pair_of(a, b)] |= pincer_holds(&jaws[a], &jaws[b]);
    }
    EACH_PAIR (a, b) {
        const Body *one = movers->bodies[a], *other = movers->bodies[b];
        int pair = pair_of(a, b);
        count_while(charged && one && other &&
                        link_spans(grid, body_tile(one, grid), body_tile(other, grid)),
                    &arming->link_ticks[pair], LINK_ARMING_TICKS);
        count_while(holds[pair], &arming->pincer_ticks[pair], PINCER_ARMING_TICKS);
    }
}
