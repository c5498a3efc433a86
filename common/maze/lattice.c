/* The stack DFS carves a tree of corridors that reaches every junction. A tree is all dead
 * ends, so every other edge starts as a corridor too, and is walled up only where that leaves no
 * dead end and keeps each wall a small piece: the bars, Ls and Ts of a Pac-Man maze. */
#include "common/maze/lattice.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/search/trace.h"

enum { MAX_PIECE_BLOCKS = 4, MAX_CENTRE_PIECE_BLOCKS = 5, MAX_BORDER_PIECE_BLOCKS = 2 };

typedef struct {
    Point from;
    Direction dir; /* right or down */
} Edge;

/* A block is the wall below and to the right of a junction. Walling up an edge joins the blocks on
 * its two sides into one piece; the pieces are a union-find forest. */
typedef struct {
    int parent;
    int blocks;
    int centre_blocks; /* those on the mirror line */
    bool on_border;
} Piece;

enum { OUTSIDE = -1 };

typedef struct {
    Lattice lattice;
    Lattice kept; /* the ring and the tree, which are never walled up */
    Piece *pieces;
    Rng *rng;
} Carver;

static int index_of(const Lattice *lattice, Point junction)
{
    return junction.y * lattice->columns + junction.x;
}

static Point step(Point junction, Direction dir)
{
    return (Point){junction.x + direction_dx(dir), junction.y + direction_dy(dir)};
}

static bool is_junction(const Lattice *lattice, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < lattice->columns && at.y < lattice->rows &&
           !point_equal(at, (Point){lattice->columns - 1, lattice->box_row});
}

static void set_side(Lattice *lattice, Point at, Direction dir, bool open)
{
    if (!is_junction(lattice, at))
        return;
    uint8_t *corridors = &lattice->corridors[index_of(lattice, at)];
    *corridors = (uint8_t)(open ? *corridors | 1 << dir : *corridors & ~(1 << dir));
}

static void set_edge(Lattice *lattice, Point from, Direction dir, bool open)
{
    set_side(lattice, from, dir, open);
    set_side(lattice, step(from, dir), direction_opposite(dir), open);
}

static int corridor_count(const Lattice *lattice, Point junction)
{
    return __builtin_popcount(lattice->corridors[index_of(lattice, junction)]);
}

/* Keeps the left half of the ring round the box, and a tree that grows from it to every junction.
 * To the DFS, the junctions are the tiles of an open grid whose only wall is the box. */
static void carve_tree(Lattice *kept, Rng *rng)
{
    int x = kept->columns - 1, y = kept->box_row;
    const Point ring[] = {{x, y - 1}, {x - 1, y - 1}, {x - 1, y}, {x - 1, y + 1}, {x, y + 1}};
    set_edge(kept, ring[0], DIR_RIGHT, true);
    set_edge(kept, ring[COUNT_OF(ring) - 1], DIR_RIGHT, true);

    Grid junctions = grid_new(kept->columns, kept->rows, TILE_FLOOR);
    grid_set(&junctions, (Point){x, y}, TILE_WALL);
    SearchGraph *graph = search_graph_new(&junctions, (SearchRules){0});
    Search *search = search_new(kept->columns, kept->rows);
    dfs_carve(search, graph, ring, COUNT_OF(ring), rng);
    for (int i = 0; i < grid_area(&junctions); i++) {
        Point at = grid_point(&junctions, i);
        for (Direction dir = DIR_UP; dir <= DIR_LEFT; dir++)
            if (is_junction(kept, at) && point_equal(step(at, dir), search_parent(search, at)))
                set_edge(kept, at, dir, true);
    }
    search_free(search);
    search_graph_free(graph);
    grid_free(&junctions);
}

/* Opens every edge, and lists in random order those that may be walled up. */
static int open_all_edges(Carver *carver, Edge *spare)
{
    Lattice *lattice = &carver->lattice;
    int count = 0;
    for (int i = 0; i < 2 * lattice->columns * lattice->rows; i++) {
        Edge edge = {{i / 2 % lattice->columns, i / 2 / lattice->columns},
                     i % 2 ? DIR_DOWN : DIR_RIGHT};
        Point to = step(edge.from, edge.dir);
        if (!is_junction(lattice, edge.from) ||
            !(is_junction(lattice, to) || to.x == lattice->columns))
            continue;
        set_edge(lattice, edge.from, edge.dir, true);
        if (lattice_is_open(&carver->kept, edge.from, edge.dir))
            continue;
        int slot = rng_below(carver->rng, count + 1);
        spare[count++] = spare[slot];
        spare[slot] = edge;
    }
    return count;
}

static int piece_at(const Carver *carver, Point block)
{
    if (block.x < 0 || block.y < 0 || block.y == carver->lattice.rows - 1)
        return OUTSIDE;
    int piece = index_of(&carver->lattice, block);
    while (carver->pieces[piece].parent != piece)
        piece = carver->pieces[piece].parent;
    return piece;
}

static bool is_small(const Piece *piece)
{
    int mirrored_blocks = 2 * piece->blocks - piece->centre_blocks;
    if (piece->centre_blocks > 0)
        return mirrored_blocks <=
               (piece->on_border ? MAX_BORDER_PIECE_BLOCKS : MAX_CENTRE_PIECE_BLOCKS);
    return piece->blocks <= (piece->on_border ? MAX_BORDER_PIECE_BLOCKS : MAX_PIECE_BLOCKS);
}

static bool is_lone_block(const Piece *piece)
{
    return piece->blocks == 1 && !piece->on_border;
}

static void try_to_wall_up(Carver *carver, Edge edge, bool only_beside_lone_blocks)
{
    Lattice *lattice = &carver->lattice;
    Point to = step(edge.from, edge.dir);
    if (!lattice_is_open(lattice, edge.from, edge.dir) || corridor_count(lattice, edge.from) <= 2 ||
        (is_junction(lattice, to) && corridor_count(lattice, to) <= 2))
        return;

    int one = piece_at(carver, edge.from);
    int other = piece_at(carver, step(edge.from, edge.dir == DIR_RIGHT ? DIR_UP : DIR_LEFT));
    int root = max_int(one, other), joined = min_int(one, other);
    assert(root != OUTSIDE && root != joined); /* or this wall would cut the tree in two */
    Piece a = carver->pieces[root];
    Piece b = joined == OUTSIDE ? (Piece){.on_border = true} : carver->pieces[joined];
    Piece both = {root, a.blocks + b.blocks, a.centre_blocks + b.centre_blocks,
                  a.on_border || b.on_border};
    if (!is_small(&both) || (a.on_border && b.on_border) ||
        (only_beside_lone_blocks && !is_lone_block(&a) && !is_lone_block(&b)))
        return;

    set_edge(lattice, edge.from, edge.dir, false);
    carver->pieces[root] = both;
    if (joined != OUTSIDE)
        carver->pieces[joined].parent = root;
}

Lattice lattice_carve(int columns, int rows, Rng *rng)
{
    assert(columns >= LATTICE_MIN_COLUMNS && rows >= LATTICE_MIN_ROWS);
    int junctions = columns * rows, box_row = (rows - 1) / 2;
    Carver carver = {.lattice = {columns, rows, box_row, alloc_zeroed(junctions, 1)},
                     .kept = {columns, rows, box_row, alloc_zeroed(junctions, 1)},
                     .pieces = alloc_zeroed(junctions, sizeof(Piece)),
                     .rng = rng};
    for (int i = 0; i < junctions; i++)
        carver.pieces[i] =
            (Piece){.parent = i, .blocks = 1, .centre_blocks = i % columns == columns - 1};

    carve_tree(&carver.kept, rng);
    Edge *spare = alloc_zeroed(2 * junctions, sizeof *spare);
    int spare_count = open_all_edges(&carver, spare);
    /* A wall of one block looks poorest, so such blocks get the first chance to join another. */
    for (int i = 0; i < spare_count; i++)
        try_to_wall_up(&carver, spare[i], true);
    for (int i = 0; i < spare_count; i++)
        try_to_wall_up(&carver, spare[i], false);

    free(spare);
    free(carver.pieces);
    lattice_free(&carver.kept);
    return carver.lattice;
}

void lattice_free(Lattice *lattice)
{
    free(lattice->corridors);
    *lattice = (Lattice){0};
}
