/* This is the inside of a Search, for this folder only. */
#pragma once

#include "common/search/graph.h"
#include "common/search/queue.h"
#include "common/search/trace.h"

/* Compiles a function anew for each caller, so that its tests of constant arguments fold away. */
#define SPECIALISED static inline __attribute__((always_inline))

/* A node is what a search knows of one tile. One of an earlier generation counts as unseen. */
typedef struct {
    int32_t cost;
    uint16_t generation;
    uint8_t arrival; /* This move led here. */
    uint8_t mark;    /* It is a SearchMark. */
} Node;

struct Search {
    /* These are sized for the largest graph. A small one uses only the start of each, which keeps
     * it in the cache. Nodes go by the grid_index of the present graph. */
    Node *nodes;
    Point *stack;
    Queue queue;
    int capacity_tiles;
    int touched_tiles; /* No graph so far has had more. */
    uint16_t generation;

    const SearchGraph *graph;
    int width, height; /* They are copied, so that a result outlives its graph. */
    Algorithm algorithm;
    Point goal;
    int max_cost;
    bool avoids;

    int stack_depth;
    Point in_hand; /* It was expanded last, or is the top of the DFS's stack. */
    bool over;
    SearchResult result;

    /* These are about the tile in hand, in a search that goes by steps. */
    int unrelaxed_exits;
    int edge_count;
    SearchEdge edges[MOVE_COUNT];
};

/* Forgets the last search, and leaves one with no start and no goal. */
void search_reset(Search *search, const SearchGraph *graph, Algorithm algorithm);

/* These are each search's side of the functions in trace.h. Neither steps once it is over. */
void dfs_start(Search *search, Point from);
void dfs_step(Search *search);
void dfs_finish(Search *search);
int dfs_waiting(const Search *search, Point *tiles, int capacity);
void best_first_start(Search *search, Point from);
void best_first_step(Search *search);
void best_first_finish(Search *search);
int best_first_waiting(const Search *search, Point *tiles, int capacity);

static inline bool search_contains(const Search *search, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < search->width && at.y < search->height;
}

static inline int search_index(const Search *search, Point at)
{
    return at.y * search->width + at.x;
}

static inline Node *search_node(const Search *search, Point at)
{
    return &search->nodes[search_index(search, at)];
}

/* Counts a tile as expanded, and ends the search if it is the goal. */
static inline void search_visit(Search *search, Point at, Node *node)
{
    node->mark = MARK_VISITED;
    search->in_hand = at;
    search->result.expanded++;
    if (point_equal(at, search->goal)) {
        search->over = search->result.found = true;
        search->result.cost = node->cost;
    }
}
