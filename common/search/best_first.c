/* Dijkstra and A* are one loop, in which Dijkstra's estimate of the cost to come is always 0. */
#include "common/search/state.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

/* The loop is compiled once for each common Variant. */
typedef struct {
    bool guided; /* It is A*. */
    bool diagonals;
    bool wraps;
    bool skips; /* It keeps out of dead ends. */
} Variant;

static Variant variant_of(const Search *search)
{
    const SearchGraph *graph = search->graph;
    bool guided = search->algorithm == ALGORITHM_ASTAR;
    return (Variant){guided, graph->diagonals, graph->row_tunnels || graph->column_tunnels,
                     guided && graph->inward};
}

/* Returns the cost to the goal if there were no walls, and a tunnel in every row or column where
 * the maze has one in any. That is a true distance in an easier maze, so it never overestimates,
 * and no tile needs expanding twice. */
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

/* A way is a tile, with the best route to it so far. */
typedef struct {
    Point at;
    int index, cost, arrival;
} Way;

SPECIALISED Way way_on(const Search *search, Way from, int move, Variant variant)
{
    Point to = variant.wraps ? graph_neighbour(search->graph, from.at, move)
                             : (Point){from.at.x + move_dx[move], from.at.y + move_dy[move]};
    int cost = variant.diagonals ? cost_of(move) : COST_STRAIGHT;
    return (Way){to, search_index(search, to), from.cost + cost, move};
}

enum { NO_BETTER = -1 };

/* Keeps the way if it beats the tile's best. Returns the priority to queue it at, or NO_BETTER. */
SPECIALISED int improve(Search *search, Way way, Variant variant)
{
    Node *node = &search->nodes[way.index];
    if (node->generation == search->generation && node->cost <= way.cost)
        return NO_BETTER;
    int priority = way.cost + estimate(search, way.at, variant);
    if (priority > search->max_cost)
        return NO_BETTER;
    *node = (Node){way.cost, search->generation, (uint8_t)way.arrival, MARK_QUEUED};
    return priority;
}

/* Returns false if the queue has run out, which ends the search. */
SPECIALISED bool take_next(Search *search, Way *way)
{
    while (search->queue.length > 0) {
        Point at = queue_pop(&search->queue);
        int index = search_index(search, at);
        const Node *node = &search->nodes[index];
        /* A tile whose cost was lowered is still queued at its old cost too: skip that entry. */
        if (node->mark == MARK_QUEUED) {
            *way = (Way){at, index, node->cost, node->arrival};
            return true;
        }
    }
    search->over = true;
    return false;
}

/* Visits a tile, and returns the edges to relax from it. */
SPECIALISED int expand(Search *search, Way way, Variant variant)
{
    const SearchGraph *graph = search->graph;
    int exits = graph->exits[way.index];
    if (variant.skips && graph->inward[way.index])
        exits &= ~dead_ends_without_goal(graph, way.at, search->goal);
    if (variant.diagonals && search->avoids)
        exits = without_avoided_corners(search, way.at, exits);
    search_visit(search, way.at, &search->nodes[way.index]);
    return exits;
}

/* Relaxes an edge. If it is the tile's last, and what it leads to would be the next to leave the
 * queue, the queue is spared the trouble: `way` moves on to there, and the result is true. */
SPECIALISED bool relax(Search *search, Way *way, int move, bool is_last, Variant variant)
{
    Way next = way_on(search, *way, move, variant);
    int priority = improve(search, next, variant);
    if (priority == NO_BETTER)
        return false;
    if (variant.guided && is_last && priority == (int)search->queue.lowest) {
        *way = next;
        return true;
    }
    queue_push(&search->queue, next.at, priority);
    return false;
}

SPECIALISED bool relax_all(Search *search, Way *way, int exits, Variant variant)
{
    exits &= ~(1 << move_opposite(way->arrival));
    if ((exits & (exits - 1)) == 0) /* In a corridor, one look-up beats four unpredictable tests. */
        return exits && relax(search, way, __builtin_ctz(exits), true, variant);
    int move_count = variant.diagonals ? MOVE_COUNT : DIRECTION_COUNT;
#pragma GCC unroll 8
    for (int move = 0; move < move_count; move++)
        if (exits & 1 << move && relax(search, way, move, exits >> move == 1, variant))
            return true;
    return false;
}

/* Every Dijkstra and A* runs this loop. It notes each tile's distance in `steps`, if that is
 * set. */
SPECIALISED void expand_all(Search *search, Variant variant, uint16_t *steps)
{
    Way way;
    for (bool has_next = false; has_next || take_next(search, &way);) {
        int exits = expand(search, way, variant);
        if (steps)
            steps[way.index] = (uint16_t)(way.cost / COST_STRAIGHT);
        if (search->over)
            return;
        has_next = relax_all(search, &way, exits, variant);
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

/* Runs the same loop, in its smallest pieces. */
void best_first_step(Search *search)
{
    Variant variant = variant_of(search);
    Way way = {search->in_hand, .cost = search_cost(search, search->in_hand)};
    if (!search->unrelaxed_exits) {
        search->edge_count = 0;
        if (take_next(search, &way))
            search->unrelaxed_exits = expand(search, way, variant);
        return;
    }
    int move = __builtin_ctz(search->unrelaxed_exits);
    search->unrelaxed_exits &= ~(1 << move);
    Way next = way_on(search, way, move, variant);
    bool seen = search_mark(search, next.at) != MARK_UNSEEN;
    search->edges[search->edge_count++] =
        (SearchEdge){.to = next.at,
                     .step = {move_dx[move], move_dy[move]},
                     .cost = next.cost,
                     .old_cost = seen ? search_cost(search, next.at) : COST_NONE};
    relax(search, &way, move, false, variant);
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
