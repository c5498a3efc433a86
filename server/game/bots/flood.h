/* A bot's breadth-first search, which goes only as far as its caller takes it. This is most of what
 * the bots cost, so it is all inline. */
#pragma once

#include "server/game/world/state.h"

typedef struct {
    Point tile;
    int index; /* the tile's */
    int steps;
    int from;       /* the place in the queue of the step before */
    Direction dir;  /* of the step that led here */
    bool leads_out; /* the flood went on from here far enough that it is no trap */
} FloodNode;

/* The arrays have an entry for each tile. A flood's nodes last until the next begins. */
typedef struct {
    FloodNode *queue; /* nearest first */
    int queued, spread;
    unsigned *reached; /* the number of the latest flood that did */
    unsigned number;
    const Grid *grid;
    const uint8_t *exits;
} Flood;

static inline void flood_add(Flood *flood, FloodNode node)
{
    flood->reached[node.index] = flood->number;
    flood->queue[flood->queued++] = node;
}

static inline void flood_begin(Flood *flood, const Game *game, Point origin)
{
    flood->queued = flood->spread = 0;
    flood->number++;
    flood->grid = &game->grid;
    flood->exits = search_graph_exits(game_navigation(game)->graph);
    flood_add(flood, (FloodNode){origin, grid_index(flood->grid, origin), .dir = DIR_NONE});
}

/* Queues the new neighbours of the next node that `admits`, clockwise from `first`. */
static inline void flood_spread(Flood *flood, Direction first, const void *context,
                                bool (*admits)(const void *context, const FloodNode *next))
{
    int place = flood->spread++;
    const FloodNode *from = &flood->queue[place];
    unsigned exits = flood->exits[from->index] & ~(1U << direction_opposite(from->dir));
    /* Turned round so that the lowest bit is that of `first`. */
    exits = (exits | exits << DIRECTION_COUNT) >> first & ((1U << DIRECTION_COUNT) - 1);
    for (; exits; exits &= exits - 1) {
        Direction dir = (first + __builtin_ctz(exits)) % DIRECTION_COUNT;
        Point tile = grid_neighbour(flood->grid, from->tile, dir);
        FloodNode next = {tile, grid_index(flood->grid, tile), from->steps + 1, place, dir, false};
        if (flood->reached[next.index] != flood->number && admits(context, &next))
            flood_add(flood, next);
    }
}

/* The node on the way to this one that is at most so many steps from the origin. */
static inline const FloodNode *flood_trace_back(const Flood *flood, const FloodNode *node,
                                                int steps)
{
    while (node->steps > steps)
        node = &flood->queue[node->from];
    return node;
}
