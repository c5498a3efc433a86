/* Lays a carved lattice out on tiles, and furnishes it. */

#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/maze/lattice.h"
#include "common/maze/maze.h"
#include "common/terms/limits.h"

/* Junctions are three tiles apart, which makes walls two tiles thick. Some are only two apart,
 * where the maze would not otherwise come out at its size. */
enum { PITCH = 3, MAX_LINES = MAX_PLAY_SIDE_TILES / 2 };
enum { JUNCTION_ROWS_PER_TUNNEL = 6, JUNCTIONS_PER_COOKIE = 4 /* along each side */ };

typedef struct {
    Grid drawing;
    Lattice lattice;
    int xs[MAX_LINES], ys[MAX_LINES]; /* where the lattice's columns and rows are */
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
    int count = spread_lines(layout->xs, last - PITCH, LATTICE_MIN_COLUMNS - 2, &layout->rng);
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
    return (Point){column == layout->lattice.columns ? middle : layout->xs[column],
                   layout->ys[row]};
}

static void draw_corridors(Layout *layout)
{
    for (int row = 0; row < layout->lattice.rows; row++) {
        for (int column = 0; column < layout->lattice.columns; column++) {
            Point from = tile_of(layout, column, row);
            if (lattice_is_open(&layout->lattice, (Point){column, row}, DIR_RIGHT))
                fill_mirrored(layout, from, tile_of(layout, column + 1, row), TILE_DOT);
            if (lattice_is_open(&layout->lattice, (Point){column, row}, DIR_DOWN))
                fill_mirrored(layout, from, tile_of(layout, column, row + 1), TILE_DOT);
        }
    }
}

/* The corridor round the box gets no dots, so nobody has to walk past the door to finish. */
static void draw_box(Layout *layout)
{
    int columns = layout->lattice.columns, box_row = layout->lattice.box_row;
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
    int inner_rows = layout->lattice.rows - 2;
    int count = 1 + inner_rows / JUNCTION_ROWS_PER_TUNNEL, band = inner_rows / count;
    for (int i = 0; i < count; i++) {
        int row = 1 + i * inner_rows / count + rng_below(&layout->rng, band - (i + 1 < count));
        put_mirrored(layout, (Point){0, layout->ys[row]}, TILE_FLOOR);
    }
}

/* Cookies go near the four corners, and evenly over a large maze. */
static void draw_cookies(Layout *layout)
{
    int rows = layout->lattice.rows, columns = layout->lattice.columns;
    int bands = max_int(1, (rows - 1) / JUNCTIONS_PER_COOKIE);
    for (int band = 0; band <= bands; band++) {
        int row = band * (rows - 1) / bands;
        for (int column = 0; column == 0 || column < columns - 2; column += JUNCTIONS_PER_COOKIE) {
            Point at = tile_of(layout, column, row);
            if (column == 0 && (band == 0 || band == bands))
                at.y += band == 0 ? 1 : -1; /* a corner always has both its corridors */
            put_mirrored(layout, at, TILE_COOKIE);
        }
    }
}

/* The four players start together, on the far side of the box from its door. */
static void draw_player_starts(Layout *layout)
{
    const Lattice *lattice = &layout->lattice;
    int row = min_int(lattice->box_row + 3, lattice->rows - 1);
    put_mirrored(layout, tile_of(layout, lattice->columns - 1, row), CELL_PLAYER);
    put_mirrored(layout, tile_of(layout, lattice->columns - 2, row), CELL_PLAYER);
}

/* Shape 0 is the seed's own. The others have their junctions in the same places. */
static Grid draw_maze(int width, int height, uint64_t seed, int shape)
{
    Layout layout = {.drawing = grid_new(width, height, TILE_WALL), .rng = {seed}};
    int columns = spread_columns(&layout);
    int rows = spread_lines(layout.ys, height - 2, LATTICE_MIN_ROWS - 1, &layout.rng);
    if (shape > 0)
        layout.rng = (Rng){rng_next(&layout.rng) ^ rng_next(&(Rng){(uint64_t)shape})};
    layout.lattice = lattice_carve(columns, rows, &layout.rng);
    draw_corridors(&layout);
    draw_box(&layout);
    draw_tunnels(&layout);
    draw_cookies(&layout);
    draw_player_starts(&layout);
    lattice_free(&layout.lattice);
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
