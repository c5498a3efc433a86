/* The stack backtracker carves a tree of corridors that reaches every junction. A tree is all dead
 * ends, so every other link starts as a corridor too, and is walled up only where that leaves no
 * dead end and keeps each wall a small piece: the bars, Ls and Ts of a Pac-Man maze. */
#include "common/maze/lattice.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { MAX_PIECE_BLOCKS = 4, MAX_CENTRE_PIECE_BLOCKS = 5, MAX_BORDER_PIECE_BLOCKS = 2 };

typedef struct {
    Point from;
    Direction dir; /* right or down */
} Link;

/* A block is the wall below and to the right of a junction. Walling up a link joins the blocks on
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

static void set_link(Lattice *lattice, Point from, Direction dir, bool open)
{
    set_side(lattice, from, dir, open);
    set_side(lattice, step(from, dir), direction_opposite(dir), open);
}

static int corridor_count(const Lattice *lattice, Point junction)
{
    return __builtin_popcount(lattice->corridors[index_of(lattice, junction)]);
}

/* Lays the ring round the box, and returns its length in junctions. */
static int carve_ring(Lattice *kept, Point *junctions)
{
    static const Direction turns[] = {DIR_LEFT, DIR_DOWN, DIR_DOWN, DIR_RIGHT, DIR_RIGHT};
    Point at = {kept->columns - 1, kept->box_row - 1};
    set_link(kept, at, DIR_RIGHT, true);
    for (int i = 0; i < COUNT_OF(turns); i++) {
        junctions[i] = at;
        set_link(kept, at, turns[i], true);
        at = step(at, turns[i]);
    }
    return COUNT_OF(turns);
}

static void carve_tree(Lattice *kept, Rng *rng)
{
    Point *stack = alloc_zeroed(kept->columns * kept->rows, sizeof *stack);
    int depth = carve_ring(kept, stack);
    while (depth > 0) {
        Point top = stack[depth - 1];
        Direction fresh[DIRECTION_COUNT];
        int fresh_count = 0;
        for (Direction dir = DIR_UP; dir <= DIR_LEFT; dir++)
            if (is_junction(kept, step(top, dir)) && corridor_count(kept, step(top, dir)) == 0)
                fresh[fresh_count++] = dir;
        if (fresh_count == 0) {
            depth--;
            continue;
        }
        Direction dir = fresh[rng_below(rng, fresh_count)];
        set_link(kept, top, dir, true);
        stack[depth++] = step(top, dir);
    }
    free(stack);
}

/* Opens every link, and lists in random order those that may be walled up. */
static int open_all_links(Carver *carver, Link *spare)
{
    Lattice *lattice = &carver->lattice;
    int count = 0;
    for (int i = 0; i < 2 * lattice->columns * lattice->rows; i++) {
        Link link = {{i / 2 % lattice->columns, i / 2 / lattice->columns},
                     i % 2 ? DIR_DOWN : DIR_RIGHT};
        Point to = step(link.from, link.dir);
        if (!is_junction(lattice, link.from) ||
            !(is_junction(lattice, to) || to.x == lattice->columns))
            continue;
        set_link(lattice, link.from, link.dir, true);
        if (lattice_is_open(&carver->kept, link.from, link.dir))
            continue;
        int slot = rng_below(carver->rng, count + 1);
        spare[count++] = spare[slot];
        spare[slot] = link;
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

static void try_to_wall_up(Carver *carver, Link link, bool only_beside_lone_blocks)
{
    Lattice *lattice = &carver->lattice;
    Point to = step(link.from, link.dir);
    if (!lattice_is_open(lattice, link.from, link.dir) || corridor_count(lattice, link.from) <= 2 ||
        (is_junction(lattice, to) && corridor_count(lattice, to) <= 2))
        return;

    int one = piece_at(carver, link.from);
    int other = piece_at(carver, step(link.from, link.dir == DIR_RIGHT ? DIR_UP : DIR_LEFT));
    int root = max_int(one, other), joined = min_int(one, other);
    assert(root != OUTSIDE && root != joined); /* or the tree would be cut in two */
    Piece a = carver->pieces[root];
    Piece b = joined == OUTSIDE ? (Piece){.on_border = true} : carver->pieces[joined];
    Piece both = {root, a.blocks + b.blocks, a.centre_blocks + b.centre_blocks,
                  a.on_border || b.on_border};
    if (!is_small(&both) || (a.on_border && b.on_border) ||
        (only_beside_lone_blocks && !is_lone_block(&a) && !is_lone_block(&b)))
        return;

    set_link(lattice, link.from, link.dir, false);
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
    Link *spare = alloc_zeroed(2 * junctions, sizeof *spare);
    int spare_count = open_all_links(&carver, spare);
    for (int i = 0; i < spare_count; i++) /* lone blocks look poorest, so they choose first */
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
