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

static int cost_of(int move)
{
    return move < DIRECTION_COUNT ? COST_STRAIGHT : COST_DIAGONAL;
}

SPECIALISED void relax(Search *search, Point from, int cost_so_far, int move, Variant variant)
{
    Point to = variant.wraps ? graph_neighbour(search->graph, from, move)
                             : (Point){from.x + move_dx[move], from.y + move_dy[move]};
    int cost = cost_so_far + cost_of(move);
    Node *node = search_node(search, to);
    if (node->generation == search->generation && node->cost <= cost)
        return;
    int priority = cost + estimate(search, to, variant);
    if (priority > search->max_cost)
        return;
    *node = (Node){cost, search->generation, (uint8_t)move, MARK_QUEUED};
    queue_push(&search->queue, to, priority);
}

/* A tile that was taken from the queue, and the edges to relax from it. */
typedef struct {
    Point at;
    int cost, exits;
} Taken;

/* Returns false if that ends the search. */
SPECIALISED bool take_next(Search *search, Variant variant, Taken *taken)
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
    int index = search_index(search, at);
    *taken = (Taken){at, node->cost, graph->exits[index]};
    search_visit(search, at, node);
    if (variant.skips && graph->inward[index])
        taken->exits &= ~dead_ends_without_goal(graph, at, search->goal);
    if (variant.diagonals && search->avoids)
        taken->exits = without_avoided_corners(search, at, taken->exits);
    return !search->over;
}

SPECIALISED void relax_all(Search *search, Taken taken, Variant variant)
{
    int move_count = variant.diagonals ? MOVE_COUNT : DIRECTION_COUNT;
#pragma GCC unroll 8
    for (int move = 0; move < move_count; move++)
        if (taken.exits & 1 << move)
            relax(search, taken.at, taken.cost, move, variant);
}

/* The loop of every Dijkstra and A*. It notes each tile's distance in `steps`, unless that is NULL.
 */
SPECIALISED void expand_all(Search *search, Variant variant, uint16_t *steps)
{
    for (Taken taken; take_next(search, variant, &taken);) {
        if (steps)
            steps[search_index(search, taken.at)] = (uint16_t)(taken.cost / COST_STRAIGHT);
        relax_all(search, taken, variant);
    }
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

/* The same loop, in its smallest pieces. */
void best_first_step(Search *search)
{
    Variant variant = variant_of(search);
    if (!search->unrelaxed_exits) {
        Taken taken;
        search->edge_count = 0;
        search->unrelaxed_exits = take_next(search, variant, &taken) ? taken.exits : 0;
        return;
    }
    int move = __builtin_ctz(search->unrelaxed_exits), cost = search_cost(search, search->in_hand);
    search->unrelaxed_exits &= ~(1 << move);
    Point to = graph_neighbour(search->graph, search->in_hand, move);
    search->edges[search->edge_count++] = (SearchEdge){
        .to = to,
        .step = {move_dx[move], move_dy[move]},
        .cost = cost + cost_of(move),
        .old_cost = search_mark(search, to) == MARK_UNSEEN ? COST_NONE : search_cost(search, to)};
    relax(search, search->in_hand, cost, move, variant);
}

void best_first_finish(Search *restrict search)
{
    while (search->unrelaxed_exits)
        best_first_step(search);
    Variant variant = variant_of(search);
    bool skips = variant.skips;
    if (!variant.guided && !variant.diagonals && !variant.wraps)
        expand_all(search, (Variant){0}, NULL);
    else if (!variant.guided || (variant.diagonals && variant.wraps))
        expand_all(search, variant, NULL);
    else if (variant.diagonals)
        expand_all(search, (Variant){.guided = true, .diagonals = true, .skips = skips}, NULL);
    else if (variant.wraps)
        expand_all(search, (Variant){.guided = true, .wraps = true, .skips = skips}, NULL);
    else
        expand_all(search, (Variant){.guided = true, .skips = skips}, NULL);
}

int search_estimate(const Search *search, Point at)
{
    return estimate(search, at, variant_of(search));
}

int best_first_waiting(const Search *search, Point *tiles, int capacity)
{
    const Queue *queue = &search->queue;
    int count = 0;
    for (uint32_t priority = queue->lowest; priority < queue->lowest + QUEUE_BUCKETS; priority++) {
        uint32_t slot = queue->tops[priority % QUEUE_BUCKETS];
        for (; slot; slot = queue->entries[slot].below) {
            Point at = {queue->entries[slot].x, queue->entries[slot].y};
            const Node *node = search_node(search, at);
            if (node->mark != MARK_QUEUED ||
                node->cost + search_estimate(search, at) != (int)priority)
                continue;
            if (count < capacity)
                tiles[count] = at;
            count++;
        }
    }
    return count;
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
    expand_all(search, (Variant){.wraps = true}, steps);
}
