/* Runs any of the three searches, whole or a step at a time, and says what it made of each tile. */
#pragma once

#include "common/base/rng.h"
#include "common/search/search.h"

/* The DFS takes straight steps only, whatever the graph allows, and ignores `max_cost`. */
typedef enum { ALGORITHM_DFS, ALGORITHM_DIJKSTRA, ALGORITHM_ASTAR } Algorithm;

enum { ALGORITHM_COUNT = 3 };

extern const char *const algorithm_names[ALGORITHM_COUNT];

/* As a query's `to`, this makes the DFS or Dijkstra visit all that it can reach. */
#define SEARCH_NO_GOAL ((Point){-1, -1})

/* The graph must outlive the steps; the query need not. */
void search_start(Search *search, const SearchGraph *graph, Algorithm algorithm,
                  const SearchQuery *query);
/* The DFS pushes or pops one tile. The others take one tile from the queue, or relax one of its
 * edges. Returns false once the search is over. Between steps, search_path leads to the tile in
 * hand. */
bool search_step(Search *search);
/* Takes all the steps that are left. */
SearchResult search_finish(Search *search);
SearchResult search_result(const Search *search);

/* Returns the tile that was last taken from the queue, or is on top of the stack. */
Point search_in_hand(const Search *search);
/* Writes the first `capacity` tiles of the queue or the stack, in the order in which they would
 * leave it, and returns how many it holds. */
int search_waiting(const Search *search, Point *tiles, int capacity);
/* Returns A*'s estimate of the cost from a tile to the goal, or 0 in the other searches. */
int search_estimate(const Search *search, Point at);

enum { COST_NONE = -1 };

typedef struct {
    Point to;
    Point step;   /* Each part is -1, 0 or 1, also through a tunnel. */
    int cost;     /* Reaching `to` this way costs this much. */
    int old_cost; /* This was the best before, or is COST_NONE. */
} SearchEdge;

/* Gives the edges that steps have relaxed from the tile in hand, in order, and their number. */
int search_edges(const Search *search, const SearchEdge **edges);

SearchResult search_run(Search *search, const SearchGraph *graph, Algorithm algorithm,
                        const SearchQuery *query);

/* Carves a maze with the DFS. It first walks `trail`, a path of one tile or more, and from its end
 * visits all that it can reach, turning at random. search_parent then gives the tree it carved. */
void dfs_carve(Search *search, const SearchGraph *graph, const Point *trail, int trail_length,
               Rng *rng);

typedef enum {
    MARK_UNSEEN,
    MARK_QUEUED,
    MARK_VISITED,
    MARK_BACKTRACKED,
    MARK_AVOIDED,
} SearchMark;

SearchMark search_mark(const Search *search, Point at);

/* For a tile that the search has reached, these give the cost of the best way to it so far, and the
 * tile before it on that way (at the start, itself). Dijkstra's parents are its tree. */
int search_cost(const Search *search, Point at);
Point search_parent(const Search *search, Point at);
