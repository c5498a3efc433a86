/* Dijkstra and A*. They are one loop: Dijkstra's estimate of the cost to come is always 0. */
#include "common/search/state.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/search/dead_ends.h"

/* The loop is compiled once for each common Variant. */
typedef struct {
    bool guided; /* A* */
    bool diagonals;
    bool wraps;
    bool skips; /* dead ends */
} Variant;

static Variant variant_of(const Search *search)
{
    const SearchGraph *graph = search->graph;
    bool guided = search->algorithm == ALGORITHM_ASTAR;
    return (Variant){guided, graph->diagonals, graph->row_tunnels || graph->column_tunnels,
                     guided && graph->inward};
}

/* The cost to the goal if there were no walls, and a tunnel in every row or column where the maze
 * has one in any. That is a true distance in an easier maze, so it never overestimates, and no
 * tile needs expanding twice. */
SPECIALISED int estimate(const Search *search, Point at, Variant variant)
{
    if (!variant.guided)
        return 0;
    int across = abs(at.x - search->goal.x), down = abs(at.y - search->goal.y);
    if (variant.wraps && search->graph->row_tunnels)
        across = min_int(across, search->width - across);
    if (variant.wraps && search->graph->column_tunnels)
        down = min_int(down, search->height - down);
    int cost = (across + down) * COST_STRAIGHT;
    if (variant.diagonals)
        cost -= min_int(across, down) * (2 * COST_STRAIGHT - COST_DIAGONAL);
    return cost;
}

/* An avoided tile is a wall, so no diagonal may cut its corner. */
static int without_avoided_corners(const Search *search, Point at, int exits)
{
    for (int dir = DIR_UP; dir <= DIR_LEFT; dir++) {
        if (search_mark(search, graph_neighbour(search->graph, at, dir)) != MARK_AVOIDED)
            continue;
        int before = (dir + DIRECTION_COUNT - 1) % DIRECTION_COUNT;
        exits &= ~((1 << dir | 1 << before) << DIRECTION_COUNT);
    }
    return exits;
}

SPECIALISED void relax(Search *search, Point from, int cost_so_far, int move, Variant variant)
{
    Point to = variant.wraps ? graph_neighbour(search->graph, from, move)
                             : (Point){from.x + move_dx[move], from.y + move_dy[move]};
    int cost = cost_so_far + (move < DIRECTION_COUNT ? COST_STRAIGHT : COST_DIAGONAL);
    Node *node = search_node(search, to);
    if (node->generation == search->generation && node->cost <= cost)
        return;
    int priority = cost + estimate(search, to, variant);
    if (priority > search->max_cost)
        return;
    *node = (Node){cost, search->generation, (uint8_t)move, MARK_QUEUED};
    queue_push(&search->queue, to, priority);
}

/* Returns false if no tile was left to expand. */
SPECIALISED bool expand_next(Search *search, Variant variant)
{
    Point at;
    Node *node;
    do { /* A tile whose cost was lowered is still queued at its old cost too: skip that entry. */
        if (search->queue.length == 0) {
            search->over = true;
            return false;
        }
        at = queue_pop(&search->queue);
        node = search_node(search, at);
    } while (node->mark != MARK_QUEUED);

    const SearchGraph *graph = search->graph;
    int index = search_index(search, at), exits = graph->exits[index], cost = node->cost;
    search_visit(search, at, node);
    if (search->over)
        return true;
    if (variant.skips && graph->inward[index])
        exits &= ~dead_ends_without_goal(graph, at, search->goal);
    if (variant.diagonals && search->avoids)
        exits = without_avoided_corners(search, at, exits);
    int move_count = variant.diagonals ? MOVE_COUNT : DIRECTION_COUNT;
#pragma GCC unroll 8
    for (int move = 0; move < move_count; move++)
        if (exits & 1 << move)
            relax(search, at, cost, move, variant);
    return true;
}

SPECIALISED void expand_many(Search *search, int max_steps, Variant variant)
{
    for (int i = 0; i < max_steps && !search->over; i++)
        expand_next(search, variant);
}

static void add_source(Search *search, Point at, int priority)
{
    *search_node(search, at) = (Node){0, search->generation, MOVE_NONE, MARK_QUEUED};
    queue_push(&search->queue, at, priority);
}

void best_first_start(Search *search, Point from)
{
    int priority = estimate(search, from, variant_of(search));
    queue_reset(&search->queue, priority);
    add_source(search, from, priority);
}

void best_first_advance(Search *restrict search, int max_steps)
{
    Variant variant = variant_of(search);
    if (!variant.guided && !variant.diagonals && !variant.wraps)
        expand_many(search, max_steps, (Variant){0});
    else if (!variant.guided || (variant.diagonals && variant.wraps))
        expand_many(search, max_steps, variant);
    else if (variant.diagonals)
        expand_many(search, max_steps,
                    (Variant){.guided = true, .diagonals = true, .skips = variant.skips});
    else if (variant.wraps)
        expand_many(search, max_steps,
                    (Variant){.guided = true, .wraps = true, .skips = variant.skips});
    else
        expand_many(search, max_steps, (Variant){.guided = true, .skips = variant.skips});
}

void dijkstra_field(Search *restrict search, const SearchGraph *graph, const Point *sources,
                    int source_count, int max_steps, uint16_t *steps)
{
    static_assert(STEPS_FAR == 0xffff, "the field is filled a byte at a time");
    assert(!graph->diagonals && max_steps >= 0);
    memset(steps, 0xff, sizeof *steps * graph->width * graph->height);

    search_reset(search, graph, ALGORITHM_DIJKSTRA);
    search->max_cost = min_int(max_steps, STEPS_FAR - 1) * COST_STRAIGHT;
    queue_reset(&search->queue, 0);
    for (int i = 0; i < source_count; i++)
        if (search_mark(search, sources[i]) == MARK_UNSEEN)
            add_source(search, sources[i], 0);

    while (expand_next(search, (Variant){.wraps = true})) {
        int index = search_index(search, search->in_hand);
        steps[index] = (uint16_t)(search->nodes[index].cost / COST_STRAIGHT);
    }
}
