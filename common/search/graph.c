#include "common/search/graph.h"

#include <stdlib.h>

#include "common/base/alloc.h"

/* Gives 1 for each open tile and 0 for a wall. A frame of zeros goes round the whole, so that
 * looking at a neighbour needs no test for the edge. The caller frees it. */
static uint8_t *framed_openness(const Grid *grid, SearchRules rules)
{
    int stride = grid->width + 2;
    uint8_t *open = alloc_zeroed(grid->height + 2, stride);
    for (int y = 0; y < grid->height; y++) {
        const char *tiles = grid->tiles + y * grid->width;
        uint8_t *row = open + (y + 1) * stride + 1;
        for (int x = 0, width = grid->width; x < width; x++)
            row[x] = search_rules_allow(rules, (Tile)tiles[x]);
    }
    return open;
}

static uint8_t exits_of(const uint8_t *open, int stride, bool diagonals)
{
    int up = open[-stride], right = open[1], down = open[stride], left = open[-1];
    int exits = up << DIR_UP | right << DIR_RIGHT | down << DIR_DOWN | left << DIR_LEFT;
    if (diagonals) {
        int corners = (up & right & open[1 - stride]) << DIR_UP |
                      (right & down & open[1 + stride]) << DIR_RIGHT |
                      (down & left & open[stride - 1]) << DIR_DOWN |
                      (left & up & open[-stride - 1]) << DIR_LEFT;
        exits |= corners << DIRECTION_COUNT;
    }
    return (uint8_t)(exits * *open);
}

/* Joins a tile on the top or left edge to the one across the maze, if both are open. */
static bool dig_tunnel(SearchGraph *graph, const uint8_t *open, Point near, Direction outward)
{
    Point far = graph_neighbour(graph, near, (int)outward);
    int stride = graph->width + 2;
    if (point_equal(near, far) || !open[(near.y + 1) * stride + near.x + 1] ||
        !open[(far.y + 1) * stride + far.x + 1])
        return false;
    graph->exits[near.y * graph->width + near.x] |= (uint8_t)(1 << outward);
    graph->exits[far.y * graph->width + far.x] |= (uint8_t)(1 << direction_opposite(outward));
    return true;
}

/* This is a tile of a dead end, and the next one toward its way in. Each is a grid_index. */
typedef struct {
    int tile, outer;
} Filled;

/* Returns the exits of a tile that don't lead into what has been filled in. */
static int ways_out(const SearchGraph *graph, int index)
{
    return graph->exits[index] & ~graph->inward[index];
}

/* Fills in a tile with only one way out, then the next if that leaves it with one, and so on.
 * Returns the end of the list that it adds them to. */
static Filled *fill_from(SearchGraph *graph, Point at, Filled *filled)
{
    for (int index = graph_index(graph, at);;) {
        int ways = ways_out(graph, index);
        if (ways == 0 || (ways & (ways - 1)) != 0 || graph->branches[index].first)
            return filled;
        int move = __builtin_ctz(ways);
        at = graph_neighbour(graph, at, move);
        int outer = graph_index(graph, at);
        graph->inward[outer] |= (uint8_t)(1 << move_opposite(move));
        /* For now, a branch's number counts from that of the tile outside it. */
        Branch *branch = &graph->branches[index];
        branch->first = 1 + graph->branches[outer].count;
        graph->branches[outer].count += ++branch->count;
        *filled++ = (Filled){index, outer};
        index = outer;
    }
}

/* Outer tiles were filled in last, so going backward numbers them first. */
static void number_branches(SearchGraph *graph, const Filled *first, const Filled *end)
{
    uint32_t next = 1;
    while (end > first) {
        end--;
        Branch *branch = &graph->branches[end->tile];
        uint32_t outer_number = graph->branches[end->outer].first;
        branch->first = outer_number ? outer_number + branch->first : next;
        next += outer_number ? 0 : branch->count;
    }
}

/* Sets the graph's `inward` and `branches`, if it has a dead end. */
static void find_dead_ends(SearchGraph *graph)
{
    int area = graph->width * graph->height;
    graph->inward = alloc_zeroed(area, sizeof *graph->inward);
    graph->branches = alloc_zeroed(area, sizeof *graph->branches);
    Filled *filled = alloc_resize(NULL, area * sizeof *filled), *end = filled;
    for (Point at = {0, 0}; at.y < graph->height; at.y++)
        for (at.x = 0; at.x < graph->width; at.x++)
            end = fill_from(graph, at, end);
    number_branches(graph, filled, end);
    if (end == filled) {
        free(graph->inward);
        free(graph->branches);
        graph->inward = NULL;
        graph->branches = NULL;
    }
    free(filled);
}

SearchGraph *search_graph_new(const Grid *grid, SearchRules rules)
{
    int width = grid->width, height = grid->height, stride = width + 2;
    SearchGraph *graph = alloc_resize(NULL, sizeof *graph + grid_area(grid));
    *graph = (SearchGraph){.width = width, .height = height, .diagonals = rules.diagonals};

    uint8_t *open = framed_openness(grid, rules);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            graph->exits[y * width + x] =
                exits_of(open + (y + 1) * stride + x + 1, stride, rules.diagonals);
    if (rules.wraps) {
        for (int y = 0; y < height; y++)
            graph->row_tunnels |= dig_tunnel(graph, open, (Point){0, y}, DIR_LEFT);
        for (int x = 0; x < width; x++)
            graph->column_tunnels |= dig_tunnel(graph, open, (Point){x, 0}, DIR_UP);
    }
    free(open);
    if (rules.skips_dead_ends)
        find_dead_ends(graph);
    return graph;
}

const uint8_t *search_graph_exits(const SearchGraph *graph)
{
    return graph->exits;
}

void search_graph_free(SearchGraph *graph)
{
    if (!graph)
        return;
    free(graph->inward);
    free(graph->branches);
    free(graph);
}
