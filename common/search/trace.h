/* Any of the three searches, whole or a step at a time, and what it made of each tile. */
#pragma once

#include "common/base/rng.h"
#include "common/search/search.h"

/* The DFS takes straight steps only, whatever the graph allows, and ignores `max_cost`. */
typedef enum { ALGORITHM_DFS, ALGORITHM_DIJKSTRA, ALGORITHM_ASTAR } Algorithm;

enum { ALGORITHM_COUNT = 3 };

extern const char *const algorithm_names[ALGORITHM_COUNT];

/* As a query's `to`, makes the DFS or Dijkstra visit all that it can reach. */
#define SEARCH_NO_GOAL ((Point){-1, -1})

/* The graph must outlive the steps; the query need not. */
void search_start(Search *search, const SearchGraph *graph, Algorithm algorithm,
                  const SearchQuery *query);
/* Expands one tile or backtracks from one, and returns false once the search is over.
 * Between steps, search_path leads to the tile in hand: for the DFS, that is its stack. */
bool search_step(Search *search);
/* Takes all the steps that are left. */
SearchResult search_finish(Search *search);
SearchResult search_result(const Search *search);

SearchResult search_run(Search *search, const SearchGraph *graph, Algorithm algorithm,
                        const SearchQuery *query);

/* The DFS as a maze carver. It first walks `trail`, a path of one tile or more, and from its end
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

/* For a tile that the search has reached: the cost of the best way to it so far, and the tile
 * before it on that way (at the start, itself). After Dijkstra, this is the shortest-path tree. */
int search_cost(const Search *search, Point at);
Point search_parent(const Search *search, Point at);
