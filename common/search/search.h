/* The game and the maze tool share these three searches. None of them allocates memory or clears
 * it: a Search is made once and used again. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/grid/grid.h"

enum { COST_STRAIGHT = 10, COST_DIAGONAL = 14 };

typedef struct {
    bool diagonals;  /* There are 8 moves, and no diagonal cuts a corner. */
    bool wraps;      /* A row or column that is open at both ends is a tunnel. */
    bool doors_open; /* Otherwise a door is a wall. */
    bool gates_open; /* Otherwise a gate is a wall. */
    /* A* then enters no dead end that the goal is not in. It finds the same path, and expands
     * fewer tiles. The graph takes longer to make, so this is for one that serves many searches. */
    bool skips_dead_ends;
} SearchRules;

static inline bool search_rules_allow(SearchRules rules, Tile tile)
{
    return (tile != TILE_WALL) & (rules.doors_open | (tile != TILE_DOOR)) &
           (rules.gates_open | (tile != TILE_GATE));
}

/* A graph says where a step can go from each tile. It never changes, and outlives its grid. */
typedef struct SearchGraph SearchGraph;
SearchGraph *search_graph_new(const Grid *grid, SearchRules rules);
void search_graph_free(SearchGraph *graph);
/* By grid_index, a bit for each Direction in which a step can go. For graphs with 4 moves. */
const uint8_t *search_graph_exits(const SearchGraph *graph);

/* A Search is working memory for any graph up to the given size. It holds the last result. */
typedef struct Search Search;
Search *search_new(int max_width, int max_height);
void search_free(Search *search);

typedef struct {
    Point from, to;     /* Both are open tiles of the graph. */
    const Point *avoid; /* These tiles count as walls in this search, except for `from`. */
    int avoid_count;
    int max_cost; /* Paths that cost more are not followed. With 0 there is no bound. */
} SearchQuery;

typedef struct {
    bool found;
    int cost;
    int expanded;
} SearchResult;

SearchResult astar_find(Search *search, const SearchGraph *graph, const SearchQuery *query);

/* Writes the first `capacity` tiles of the path just found, starting with `from`, and returns
 * the number of tiles in the whole path. */
int search_path(const Search *search, Point *tiles, int capacity);

enum { STEPS_FAR = UINT16_MAX };

/* Fills `steps`, by grid_index, with each tile's walking distance from the nearest source, or
 * STEPS_FAR where that is over `max_steps` or there is no way. For graphs with 4 moves. */
void dijkstra_field(Search *search, const SearchGraph *graph, const Point *sources,
                    int source_count, int max_steps, uint16_t *steps);
