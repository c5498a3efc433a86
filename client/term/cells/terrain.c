/* A wall is drawn as its outline, which runs through the centres of its outermost tiles. That
 * leaves corridors nearly two tiles wide, for actors that are larger than a tile. */
#include "client/term/cells/terrain.h"

#include "client/term/cells/figure.h"
#include "client/term/cells/mosaic.h"
#include "common/base/numbers.h"

/* Below this, three characters say more than a prop's outline. */
enum { FINE_PROP_PITCH = 4 * BLOCK_PIXELS };

typedef struct {
    CellGrid *grid;
    Projection projection;
    MazePose maze;
} Painter;

static Point step(Point at, Direction dir)
{
    return (Point){at.x + direction_dx(dir), at.y + direction_dy(dir)};
}

/* What lies beyond the edge counts as wall, so a border has only its inner outline. */
static Tile tile_at(const Painter *painter, int x, int y)
{
    Point at = {x, y};
    return grid_contains(painter->maze.tiles, at) ? grid_at(painter->maze.tiles, at) : TILE_WALL;
}

static bool is_barrier(Tile tile)
{
    return tile == TILE_WALL || tile == TILE_DOOR;
}

/* A bit for each Direction in which the outline runs on: to a neighbour that is a barrier too,
 * unless there is only wall on both sides of the two. */
static int outline_arms(const Painter *painter, Point at)
{
    int x = at.x, y = at.y;
    Tile up = tile_at(painter, x, y - 1), right = tile_at(painter, x + 1, y),
         down = tile_at(painter, x, y + 1), left = tile_at(painter, x - 1, y);
    bool up_left = tile_at(painter, x - 1, y - 1) == TILE_WALL,
         up_right = tile_at(painter, x + 1, y - 1) == TILE_WALL,
         down_left = tile_at(painter, x - 1, y + 1) == TILE_WALL,
         down_right = tile_at(painter, x + 1, y + 1) == TILE_WALL;
    bool in_row = left == TILE_WALL && right == TILE_WALL;
    bool in_column = up == TILE_WALL && down == TILE_WALL;
    return (is_barrier(up) && !(in_row && up_left && up_right)) << DIR_UP |
           (is_barrier(right) && !(in_column && up_right && down_right)) << DIR_RIGHT |
           (is_barrier(down) && !(in_row && down_left && down_right)) << DIR_DOWN |
           (is_barrier(left) && !(in_column && up_left && down_left)) << DIR_LEFT;
}

static bool has_arm(int arms, Direction dir)
{
    return arms & (1 << dir);
}

static bool is_pillar(const Painter *painter, Point at, int arms)
{
    return arms == 0 && !is_barrier(tile_at(painter, at.x, at.y - 1));
}

static Point cell_of(const Painter *painter, Point tile)
{
    const Projection *on = &painter->projection;
    return (Point){divide_down(on->origin.x + tile.x * on->pitch, CELL_WIDTH),
                   divide_down(on->origin.y + tile.y * on->pitch, CELL_HEIGHT)};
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
        int reach = has_arm(arms, DIR_LEFT) ? next.x - at.x - 1 : 0;
        cells_fill(grid, (Rect){at.x - reach, at.y, 1 + 2 * reach, 1}, u'╌', style_bold(INK_DOOR));
    }
}

/* Dots keep an even pace where tiles are not whole cells, by standing in a part of theirs. */
static void draw_large_dot(CellGrid *grid, Place place)
{
    static const uint_least16_t braille[][3] = {u"⠁⠈", u"⠂⠐", u"⠄⠠", u"⡀⢀"};
    int pitch = place.projection.pitch;
    Point cell = place_cell(place);
    Point pixel = place_pixel(place);
    Point within = {pixel.x - cell.x * CELL_WIDTH, pixel.y - cell.y * CELL_HEIGHT};
    int32_t glyph = pitch % CELL_HEIGHT == 0    ? u'■'
                    : pitch % BLOCK_PIXELS == 0 ? u"▀▄"[within.y / BLOCK_PIXELS]
                                                : braille[within.y / 2][within.x / 2];
    cells_put(grid, cell, glyph, style_plain(INK_DOT));
}

/* Where it can, it blinks by its ink, and so is always much larger than a dot. */
static void draw_small_cookie(CellGrid *grid, Point at, bool lit)
{
    if (display_has_blocks(grid->display) && grid->display.colour)
        cells_put(grid, at, u'●', style_plain(lit ? INK_BRIGHT : INK_DOT));
    else
        cells_put(grid, at, (display_has_blocks(grid->display) ? u"•●" : u"oO")[lit],
                  style_bold(INK_DOT));
}

static void draw_link_step(CellGrid *grid, Place place, const PropPose *pose)
{
    Point from = place_cell(place);
    place.position.x += direction_dx(pose->dir) * place.projection.unit;
    place.position.y += direction_dy(pose->dir) * place.projection.unit;
    for (Point at = from, to = place_cell(place); !point_equal(at, to); at = step(at, pose->dir))
        cells_put(grid, at, direction_dx(pose->dir) ? u'═' : u'║', style_bold(pose->ink));
}

void terrain_draw_prop(CellGrid *grid, Place place, const PropPose *pose)
{
    int pitch = place.projection.pitch;
    bool fine = pitch >= (pose->kind == PROP_COOKIE ? 3 * BLOCK_PIXELS : FINE_PROP_PITCH);
    if (pose->kind == PROP_DOT && pitch > TEXT_PITCH)
        draw_large_dot(grid, place);
    else if (pose->kind == PROP_LINK_STEP)
        draw_link_step(grid, place, pose);
    else if (fine && (pose->kind == PROP_COOKIE || pose->kind == PROP_FRUIT))
        mosaic_draw_prop(grid, place, pose);
    else if (pose->kind == PROP_COOKIE)
        draw_small_cookie(grid, place_cell(place), pose->variant);
    else
        figure_draw_prop(grid, place_cell(place), pose, max_int(pitch / TEXT_PITCH, 1));
}

void terrain_draw(CellGrid *grid, Projection projection, const MazePose *pose)
{
    const Painter painter = {grid, projection, *pose};
    Rect tiles = projection_tiles(projection, grid->clip, pose->tiles);
    cells_give_to_picture(grid, grid->clip);
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            PropPose prop;
            if (is_barrier(grid_at(pose->tiles, tile)))
                draw_line_barrier(&painter, tile);
            else if (grid_at(pose->tiles, tile) != TILE_FLOOR && pose_of_tile(pose, tile, &prop))
                terrain_draw_prop(grid, place_of_tile(projection, tile), &prop);
        }
    }
}
