/* A wall is drawn as its outline, which runs through the centres of its outermost tiles. That
 * leaves corridors nearly two tiles wide, for actors that are larger than a tile. */
#include "client/term/terrain.h"

typedef struct {
    CellGrid *grid;
    Projection projection;
    MazePose maze;
} Painter;

static Point step(Point at, Direction dir)
{
    return (Point){at.x + direction_dx(dir), at.y + direction_dy(dir)};
}

/* In text, what lies beyond the edge counts as wall, so a border has only its inner outline. */
static bool is_wall(const Painter *painter, Point at)
{
    if (!grid_contains(painter->maze.tiles, at))
        return painter->projection.scale == TEXT_SCALE;
    return grid_at(painter->maze.tiles, at) == TILE_WALL;
}

static bool is_barrier(const Painter *painter, Point at)
{
    return is_wall(painter, at) || (grid_contains(painter->maze.tiles, at) &&
                                    grid_at(painter->maze.tiles, at) == TILE_DOOR);
}

/* Whether the outline runs from this tile to its neighbour. */
static bool outline_runs(const Painter *painter, Point at, Direction dir)
{
    Point next = step(at, dir);
    Direction side = (Direction)((dir + 1) % DIRECTION_COUNT);
    Direction other_side = direction_opposite(side);
    return is_barrier(painter, next) &&
           !(is_wall(painter, step(at, side)) && is_wall(painter, step(next, side)) &&
             is_wall(painter, step(at, other_side)) && is_wall(painter, step(next, other_side)));
}

/* One bit for each Direction. */
static int outline_arms(const Painter *painter, Point at)
{
    int arms = 0;
    for (Direction dir = DIR_UP; dir < DIR_NONE; dir++)
        arms |= outline_runs(painter, at, dir) << dir;
    return arms;
}

static bool has_arm(int arms, Direction dir)
{
    return arms & (1 << dir);
}

static bool is_pillar(const Painter *painter, Point at, int arms)
{
    return arms == 0 && !is_barrier(painter, step(at, DIR_UP));
}

static Point pixel_of(const Painter *painter, Point tile)
{
    return place_pixel(place_of_tile(painter->projection, tile));
}

static Point cell_of(const Painter *painter, Point tile)
{
    return place_cell(place_of_tile(painter->projection, tile));
}

/* Draws a wall or a door in box-drawing glyphs, at any scale. Each tile draws the lines that lead
 * right and down from it. */
static void draw_line_barrier(const Painter *painter, Point tile)
{
    static const uint_least16_t by_arms[] = u" ╵╶╰╷│╭├╴╯─┴╮┤┬┼";
    CellGrid *grid = painter->grid;
    Point at = cell_of(painter, tile);
    Point next = cell_of(painter, (Point){tile.x + 1, tile.y + 1});
    Style style = style_plain(painter->maze.wall_ink);
    int arms = outline_arms(painter, tile);
    cells_put(grid, at, is_pillar(painter, tile, arms) ? u'■' : by_arms[arms], style);
    if (has_arm(arms, DIR_RIGHT) && tile.x + 1 < painter->maze.tiles->width)
        cells_fill(grid, (Rect){at.x + 1, at.y, next.x - at.x - 1, 1}, u'─', style);
    if (has_arm(arms, DIR_DOWN))
        cells_fill(grid, (Rect){at.x, at.y + 1, 1, next.y - at.y - 1}, u'│', style);
    if (grid_at(painter->maze.tiles, tile) == TILE_DOOR) {
        int reach = has_arm(arms, DIR_LEFT) ? painter->projection.scale - 1 : 0;
        cells_fill(grid, (Rect){at.x - reach, at.y, 1 + 2 * reach, 1}, u'╌', style_bold(INK_DOOR));
    }
}

static void draw_text_tile(const Painter *painter, Point tile)
{
    CellGrid *grid = painter->grid;
    Point at = cell_of(painter, tile);
    Tile kind = grid_at(painter->maze.tiles, tile);
    /* Blanks take their neighbours' ink: each change of ink costs twenty bytes to send. */
    cells_fill(grid, (Rect){at.x, at.y, TEXT_SCALE, 1}, ' ',
               style_plain(kind == TILE_WALL ? painter->maze.wall_ink : INK_DOT));
    if (kind == TILE_DOT)
        cells_put(grid, at, u'·', style_plain(INK_DOT));
    else if (kind == TILE_COOKIE)
        cells_put(grid, at,
                  (display_has_blocks(grid->display) ? u"•●" : u"oO")[painter->maze.cookies_lit],
                  style_bold(INK_DOT));
    else if (kind != TILE_FLOOR)
        draw_line_barrier(painter, tile);
}

/* Fills the square between the centres of four wall tiles, of which this is the top left one. */
static void fill_inside(const Painter *painter, Point tile)
{
    Point across = {tile.x + 1, tile.y + 1};
    if (!is_wall(painter, tile) || !is_wall(painter, across) ||
        !is_wall(painter, step(tile, DIR_RIGHT)) || !is_wall(painter, step(tile, DIR_DOWN)))
        return;
    Point at = pixel_of(painter, tile);
    int side = painter->projection.scale + 1;
    for (int y = 0; y < side; y++)
        cells_ray(painter->grid, (Point){at.x - 1, at.y + y}, DIR_RIGHT, side,
                  painter->maze.inside_ink);
}

static void draw_pixel_barrier(const Painter *painter, Point tile, Point at)
{
    int ink = grid_at(painter->maze.tiles, tile) == TILE_DOOR ? INK_DOOR : painter->maze.wall_ink;
    int arms = outline_arms(painter, tile);
    for (Direction dir = DIR_UP; dir < DIR_NONE; dir++)
        if (has_arm(arms, dir))
            cells_ray(painter->grid, at, dir, painter->projection.scale / 2, ink);
    bool corner = __builtin_popcount(arms) == 2 && has_arm(arms, DIR_UP) != has_arm(arms, DIR_DOWN);
    Point outside = {tile.x + (has_arm(arms, DIR_LEFT) ? 1 : -1),
                     tile.y + (has_arm(arms, DIR_UP) ? 1 : -1)};
    if (is_pillar(painter, tile, arms))
        cells_disc(painter->grid, at, 1, ink);
    else if (corner && !is_wall(painter, outside)) /* rounded off */
        cells_pixel(painter->grid, at, INK_DARK);
    else if (arms)
        cells_pixel(painter->grid, at, ink);
}

static void draw_pixel_tile(const Painter *painter, Point tile)
{
    Point at = pixel_of(painter, tile);
    Tile kind = grid_at(painter->maze.tiles, tile);
    int radius = painter->projection.scale >= 4 ? 2 : 1;
    if (kind == TILE_DOT)
        cells_pixel(painter->grid, at, INK_DOT);
    else if (kind == TILE_COOKIE)
        cells_disc(painter->grid, at, painter->maze.cookies_lit ? radius : 1,
                   painter->maze.cookies_lit ? INK_BRIGHT : INK_DOT);
    else if (kind != TILE_FLOOR && painter->grid->display.colour)
        draw_pixel_barrier(painter, tile, at);
    else if (kind != TILE_FLOOR) /* sprites would melt into solid walls of their own shade */
        draw_line_barrier(painter, tile);
}

static void draw_each_tile(const Painter *painter, void (*draw)(const Painter *, Point))
{
    Rect tiles = projection_tiles(painter->projection, painter->grid->clip, painter->maze.tiles);
    for (int y = tiles.y; y < tiles.y + tiles.height; y++)
        for (int x = tiles.x; x < tiles.x + tiles.width; x++)
            draw(painter, (Point){x, y});
}

void terrain_draw_in_text(CellGrid *grid, Projection projection, const MazePose *pose)
{
    draw_each_tile(&(Painter){grid, projection, *pose}, draw_text_tile);
}

void terrain_draw_in_pixels(CellGrid *grid, Projection projection, const MazePose *pose)
{
    const Painter painter = {grid, projection, *pose};
    if (grid->display.colour)
        draw_each_tile(&painter, fill_inside);
    draw_each_tile(&painter, draw_pixel_tile);
}
