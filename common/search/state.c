/* The three searches share this memory, and the result that it holds. */
#include "common/search/state.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

/* A tile is queued as a source or along an edge, and each edge is relaxed one way only. */
enum { MAX_PUSHES_PER_TILE = 1 + MOVE_COUNT / 2 };

Search *search_new(int max_width, int max_height)
{
    assert(max_width <= UINT16_MAX && max_height <= UINT16_MAX);
    assert((int64_t)max_width * max_height < INT_MAX / (2 * COST_DIAGONAL));
    Search *search = alloc_zeroed(1, sizeof *search);
    int tiles = search->capacity_tiles = max_width * max_height;
    search->nodes = alloc_zeroed(tiles, sizeof(Node));
    search->stack = alloc_resize(NULL, tiles * sizeof(Point));
    search->queue.entries =
        alloc_resize(NULL, (1 + tiles * MAX_PUSHES_PER_TILE) * sizeof(QueueEntry));
    search->over = true;
    return search;
}

void search_free(Search *search)
{
    if (!search)
        return;
    free(search->nodes);
    free(search->stack);
    free(search->queue.entries);
    free(search);
}

void search_reset(Search *search, const SearchGraph *graph, Algorithm algorithm)
{
    assert(graph->width * graph->height <= search->capacity_tiles);
    search->touched_tiles = max_int(search->touched_tiles, graph->width * graph->height);
    if (++search->generation == 0) { /* The count has wrapped, so old nodes would look new. */
        memset(search->nodes, 0, search->touched_tiles * sizeof(Node));
        search->generation = 1;
    }
    search->graph = graph;
    search->width = graph->width;
    search->height = graph->height;
    search->algorithm = algorithm;
    search->goal = SEARCH_NO_GOAL;
    search->max_cost = INT_MAX;
    search->avoids = search->over = false;
    search->result = (SearchResult){0};
    search->unrelaxed_exits = search->edge_count = 0;
}

SearchResult search_result(const Search *search)
{
    return search->result;
}

Point search_in_hand(const Search *search)
{
    return search->in_hand;
}

int search_edges(const Search *search, const SearchEdge **edges)
{
    *edges = search->edges;
    return search->edge_count;
}

SearchMark search_mark(const Search *search, Point at)
{
    assert(search_contains(search, at));
    const Node *node = search_node(search, at);
    return node->generation == search->generation ? (SearchMark)node->mark : MARK_UNSEEN;
}

int search_cost(const Search *search, Point at)
{
    assert(search_mark(search, at) != MARK_UNSEEN);
    return search_node(search, at)->cost;
}

Point search_parent(const Search *search, Point at)
{
    assert(search_mark(search, at) != MARK_UNSEEN);
    int move = search_node(search, at)->arrival;
    return (Point){wrap_once(at.x - move_dx[move], search->width),
                   wrap_once(at.y - move_dy[move], search->height)};
}

int search_path(const Search *search, Point *tiles, int capacity)
{
    if (search->over && !search->result.found)
        return 0;
    int length = 1;
    Point at = search->in_hand;
    for (; search_node(search, at)->arrival != MOVE_NONE; at = search_parent(search, at))
        length++;
    at = search->in_hand;
    for (int i = length - 1; i >= 0 && capacity > 0; i--, at = search_parent(search, at))
        if (i < capacity)
            tiles[i] = at;
    return length;
}
