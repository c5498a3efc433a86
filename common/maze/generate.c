/* Generates a maze. Its left half is a lattice of junctions, and its right half is the mirror
 * image.
 *
 * The stack DFS carves a tree of corridors that reaches every junction. A tree is all dead ends, so
 * every other edge starts as a corridor too, and is walled up only where that leaves no dead end
 * and keeps each wall a small piece: the bars, Ls and Ts of a Pac-Man maze. */
#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/maze/maze.h"
#include "common/search/trace.h"
#include "common/terms/limits.h"

/* Junctions are three tiles apart, which makes walls two tiles thick. Some are only two apart,
 * where the maze would not otherwise come out at its size. */
enum { PITCH = 3, MAX_LINES = MAX_PLAY_SIDE_TILES / 2 };
enum { MIN_COLUMNS = 3, MIN_ROWS = 5, JUNCTION_ROWS_PER_TUNNEL = 6, JUNCTIONS_BETWEEN_COOKIES = 4 };
enum { MAX_PIECE_BLOCKS = 4, MAX_CENTRE_PIECE_BLOCKS = 5, MAX_BORDER_PIECE_BLOCKS = 2 };
enum { OUTSIDE = -1 };

/* An edge leads right or down. From the last column, it leads to the junction's mirror image. */
typedef struct {
    Point from;
    Direction dir;
} Edge;

/* A block is the wall below and to the right of a junction. Walling up an edge joins the blocks on
 * its two sides into one piece; the pieces are a union-find forest. */
typedef struct {
    int parent;
    int blocks;
    int centre_blocks; /* These are on the mirror line. */
    bool on_border;
} Piece;

typedef struct {
    Grid drawing;
    int columns, rows;
    int box_row;                      /* The box takes the place of this row's last junction. */
    int xs[MAX_LINES], ys[MAX_LINES]; /* These are the tiles that the columns and rows run along. */
    Piece *pieces;
    Rng rng;
} Layout;

/* Spreads at least `min_gaps` + 1 lines from tile 1 to tile `last`, and returns how many. */
static int spread_lines(int *lines, int last, int min_gaps, Rng *rng)
{
    int gaps = max_int(min_gaps, (last - 1 + PITCH - 1) / PITCH);
    int narrow = gaps * PITCH - (last - 1);
    lines[0] = 1;
    for (int i = 0; i < gaps; i++) {
        bool is_narrow = rng_below(rng, gaps - i) < narrow;
        narrow -= is_narrow;
        lines[i + 1] = lines[i] + PITCH - is_narrow;
    }
    return gaps + 1;
}

static int spread_columns(Layout *layout)
{
    int width = layout->drawing.width;
    /* The last column and its mirror image are 3 tiles apart, or in an odd width 2 or 4. */
    int last = (width - PITCH) / 2;
    if (width % 2 == 0)
        last = width / 2 - 2;
    else if (width >= MAZE_GENERATE_MIN_WIDTH + 2 * PITCH)
        last -= rng_below(&layout->rng, 2);
    /* The gap before the last is always wide, so that four ghosts fit the box. */
    int count = spread_lines(layout->xs, last - PITCH, MIN_COLUMNS - 2, &layout->rng);
    layout->xs[count] = last;
    return count + 1;
}

static void put_mirrored(Layout *layout, Point at, int cell)
{
    grid_set(&layout->drawing, at, (Tile)cell);
    grid_set(&layout->drawing, (Point){layout->drawing.width - 1 - at.x, at.y}, (Tile)cell);
}

static void fill_mirrored(Layout *layout, Point first, Point last, Tile tile)
{
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            put_mirrored(layout, (Point){x, y}, (int)tile);
}

static Point tile_of(const Layout *layout, int column, int row)
{
    int middle = (layout->drawing.width - 1) / 2;
    return (Point){column == layout->columns ? middle : layout->xs[column], layout->ys[row]};
}

static Point step(Point junction, Direction dir)
{
    return (Point){junction.x + direction_dx(dir), junction.y + direction_dy(dir)};
}

static bool is_junction(const Layout *layout, Point at)
{
    return at.x < layout->columns && at.y < layout->rows &&
           !point_equal(at, (Point){layout->columns - 1, layout->box_row});
}

static bool is_open(const Layout *layout, Point junction, Direction dir)
{
    return grid_at(&layout->drawing, step(tile_of(layout, junction.x, junction.y), dir)) !=
           TILE_WALL;
}

/* The junctions at the edge's ends get a dot, whatever is put between them. */
static void draw_edge(Layout *layout, Edge edge, Tile tile)
{
    Point to = step(edge.from, edge.dir);
    Point first = tile_of(layout, edge.from.x, edge.from.y), last = tile_of(layout, to.x, to.y);
    fill_mirrored(layout, first, last, tile);
    put_mirrored(layout, first, TILE_DOT);
    if (is_junction(layout, to))
        put_mirrored(layout, last, TILE_DOT);
}

/* Opens every edge, and lists in random order those that may be walled up: all but the ring round
 * the box and a tree that grows from it. To the DFS, the junctions are the tiles of an open grid
 * whose only wall is the box. */
static int open_all_edges(Layout *layout, Edge *spare)
{
    int x = layout->columns - 1, y = layout->box_row, count = 0;
    const Point ring[] = {{x, y - 1}, {x - 1, y - 1}, {x - 1, y}, {x - 1, y + 1}, {x, y + 1}};
    Grid junctions = grid_new(layout->columns, layout->rows, TILE_FLOOR);
    grid_set(&junctions, (Point){x, y}, TILE_WALL);
    SearchGraph *graph = search_graph_new(&junctions, (SearchRules){0});
    Search *tree = search_new(layout->columns, layout->rows);
    dfs_carve(tree, graph, ring, COUNT_OF(ring), &layout->rng);
    for (int i = 0; i < 2 * grid_area(&junctions); i++) {
        Edge edge = {grid_point(&junctions, i / 2), i % 2 ? DIR_DOWN : DIR_RIGHT};
        Point from = edge.from, to = step(from, edge.dir);
        bool crosses = to.x == layout->columns;
        if (!is_junction(layout, from) || !(crosses || is_junction(layout, to)))
            continue;
        draw_edge(layout, edge, TILE_DOT);
        if (crosses ? abs(from.y - y) == 1
                    : point_equal(search_parent(tree, from), to) ||
                          point_equal(search_parent(tree, to), from))
            continue;
        int slot = rng_below(&layout->rng, count + 1);
        spare[count++] = spare[slot];
        spare[slot] = edge;
    }
    search_free(tree);
    search_graph_free(graph);
    grid_free(&junctions);
    return count;
}

static bool can_spare_a_corridor(const Layout *layout, Point junction)
{
    int count = 0;
    for (Direction dir = DIR_UP; dir <= DIR_LEFT; dir++)
        count += is_open(layout, junction, dir);
    return count > 2;
}

static int piece_at(const Layout *layout, Point block)
{
    if (block.x < 0 || block.y < 0 || block.y == layout->rows - 1)
        return OUTSIDE;
    int piece = block.y * layout->columns + block.x;
    while (layout->pieces[piece].parent != piece)
        piece = layout->pieces[piece].parent;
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

static void try_to_wall_up(Layout *layout, Edge edge, bool only_beside_lone_blocks)
{
    Point to = step(edge.from, edge.dir);
    if (!is_open(layout, edge.from, edge.dir) || !can_spare_a_corridor(layout, edge.from) ||
        (is_junction(layout, to) && !can_spare_a_corridor(layout, to)))
        return;

    int one = piece_at(layout, edge.from);
    int other = piece_at(layout, step(edge.from, edge.dir == DIR_RIGHT ? DIR_UP : DIR_LEFT));
    int root = max_int(one, other), joined = min_int(one, other);
    assert(root != OUTSIDE && root != joined); /* Otherwise this wall would cut the tree in two. */
    Piece a = layout->pieces[root];
    Piece b = joined == OUTSIDE ? (Piece){.on_border = true} : layout->pieces[joined];
    Piece both = {root, a.blocks + b.blocks, a.centre_blocks + b.centre_blocks,
                  a.on_border || b.on_border};
    if (!is_small(&both) || (a.on_border && b.on_border) ||
        (only_beside_lone_blocks && !is_lone_block(&a) && !is_lone_block(&b)))
        return;

    draw_edge(layout, edge, TILE_WALL);
    layout->pieces[root] = both;
    if (joined != OUTSIDE)
        layout->pieces[joined].parent = root;
}

static void draw_corridors(Layout *layout)
{
    int junctions = layout->columns * layout->rows;
    layout->pieces = alloc_zeroed(junctions, sizeof(Piece));
    for (int i = 0; i < junctions; i++)
        layout->pieces[i] =
            (Piece){.parent = i, .blocks = 1, .centre_blocks = (i + 1) % layout->columns == 0};
    Edge *spare = alloc_zeroed(2 * junctions, sizeof *spare);
    int spare_count = open_all_edges(layout, spare);
    /* A wall of one block looks poorest, so such blocks get the first chance to join another. */
    for (int i = 0; i < spare_count; i++)
        try_to_wall_up(layout, spare[i], true);
    for (int i = 0; i < spare_count; i++)
        try_to_wall_up(layout, spare[i], false);
    free(spare);
    free(layout->pieces);
}

/* The corridor round the box gets no dots, so nobody has to walk past the door to finish. */
static void draw_box(Layout *layout)
{
    int columns = layout->columns, box_row = layout->box_row;
    Point corner = tile_of(layout, columns - 2, box_row - 1);
    Point foot = tile_of(layout, columns, box_row + 1);
    fill_mirrored(layout, corner, foot, TILE_FLOOR);
    fill_mirrored(layout, (Point){corner.x + 1, corner.y + 1}, (Point){foot.x, foot.y - 1},
                  TILE_WALL);
    fill_mirrored(layout, (Point){corner.x + 2, corner.y + 2}, (Point){foot.x, foot.y - 2},
                  TILE_FLOOR);
    put_mirrored(layout, (Point){foot.x, corner.y + 1}, TILE_DOOR);
    for (int x = foot.x - 2; x < foot.x; x++)
        put_mirrored(layout, (Point){x, (corner.y + foot.y) / 2}, CELL_GHOST);
}

/* The inner rows of junctions are split into bands, and each band gets one tunnel. */
static void draw_tunnels(Layout *layout)
{
    int inner_rows = layout->rows - 2;
    int count = 1 + inner_rows / JUNCTION_ROWS_PER_TUNNEL, band = inner_rows / count;
    for (int i = 0; i < count; i++) {
        int row = 1 + i * inner_rows / count + rng_below(&layout->rng, band - (i + 1 < count));
        put_mirrored(layout, (Point){0, layout->ys[row]}, TILE_FLOOR);
    }
}

/* Cookies go near the four corners, and evenly over a large maze. */
static void draw_cookies(Layout *layout)
{
    int rows = layout->rows, columns = layout->columns;
    int bands = max_int(1, (rows - 1) / JUNCTIONS_BETWEEN_COOKIES);
    for (int band = 0; band <= bands; band++) {
        int row = band * (rows - 1) / bands;
        for (int column = 0; column == 0 || column < columns - 2;
             column += JUNCTIONS_BETWEEN_COOKIES) {
            Point at = tile_of(layout, column, row);
            if (column == 0 && (band == 0 || band == bands))
                at.y += band == 0 ? 1 : -1; /* A corner always has both its corridors. */
            put_mirrored(layout, at, TILE_COOKIE);
        }
    }
}

/* The four players start together, on the far side of the box from its door. */
static void draw_player_starts(Layout *layout)
{
    int row = min_int(layout->box_row + 3, layout->rows - 1);
    put_mirrored(layout, tile_of(layout, layout->columns - 1, row), CELL_PLAYER);
    put_mirrored(layout, tile_of(layout, layout->columns - 2, row), CELL_PLAYER);
}

/* Shape 0 is the seed's own. The others have their junctions in the same places. */
static Grid draw_maze(int width, int height, uint64_t seed, int shape)
{
    Layout layout = {.drawing = grid_new(width, height, TILE_WALL), .rng = {seed}};
    layout.columns = spread_columns(&layout);
    layout.rows = spread_lines(layout.ys, height - 2, MIN_ROWS - 1, &layout.rng);
    layout.box_row = (layout.rows - 1) / 2;
    if (shape > 0)
        layout.rng = (Rng){rng_next(&layout.rng) ^ rng_next(&(Rng){(uint64_t)shape})};
    draw_corridors(&layout);
    draw_box(&layout);
    draw_tunnels(&layout);
    draw_cookies(&layout);
    draw_player_starts(&layout);
    return layout.drawing;
}

bool maze_generate(int width, int height, uint64_t seed, Maze *maze, Problem *problem)
{
    *maze = (Maze){0};
    if (width < MAZE_GENERATE_MIN_WIDTH || height < MAZE_GENERATE_MIN_HEIGHT ||
        width > MAX_PLAY_SIDE_TILES || height > MAX_PLAY_SIDE_TILES)
        return problem_set(problem, "a generated maze is from %dx%d to %dx%d tiles, not %dx%d",
                           MAZE_GENERATE_MIN_WIDTH, MAZE_GENERATE_MIN_HEIGHT, MAX_PLAY_SIDE_TILES,
                           MAX_PLAY_SIDE_TILES, width, height);
    *maze = maze_from_drawing(draw_maze(width, height, seed, 0), DIGITS_ARE_GHOSTS);
    return true;
}

/* Opens the old corridor through the tile, if there was one, up to the junctions at its ends. */
static void keep_corridor(Grid *grid, const Grid *old, Point tile)
{
    if (grid_at(grid, tile) != TILE_WALL || grid_at(old, tile) == TILE_WALL)
        return;
    grid_set(grid, tile, TILE_FLOOR);
    for (Direction dir = DIR_UP; dir <= DIR_LEFT; dir++)
        for (Point at = grid_neighbour(grid, tile, dir);
             grid_at(grid, at) == TILE_WALL && grid_at(old, at) != TILE_WALL;
             at = grid_neighbour(grid, at, dir))
            grid_set(grid, at, TILE_FLOOR);
}

Maze maze_reshape(const Maze *maze, uint64_t seed, int shape, MazeHalf half, const Point *kept,
                  int kept_count)
{
    Grid old = maze_to_drawing(maze);
    Grid fresh = draw_maze(old.width, old.height, seed, shape);
    Grid drawing = grid_copy(&old);
    int middle = old.width / 2;
    for (int y = 0; y < old.height; y++) {
        for (int column = 1; column < middle; column++) {
            Point at = {half == HALF_LEFT ? column : old.width - 1 - column, y};
            grid_set(&drawing, at, grid_at(&fresh, at));
        }
    }
    /* A corridor across the middle is there if either half's shape has it. */
    for (Point at = {middle, 0}; at.y < old.height; at.y++) {
        const Grid *with = grid_at(&old, at) != TILE_WALL ? &old : &fresh;
        for (int side = -1; side <= 1 && grid_at(with, at) != TILE_WALL; side++)
            keep_corridor(&drawing, with, (Point){middle + side, at.y});
    }
    for (int i = 0; i < kept_count; i++)
        keep_corridor(&drawing, &old, kept[i]);
    grid_free(&old);
    grid_free(&fresh);
    return maze_from_drawing(drawing, DIGITS_ARE_GHOSTS);
}
