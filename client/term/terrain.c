/* A wall is drawn as its outline, which runs through the centres of its outermost tiles. That
 * leaves corridors nearly two tiles wide, for actors that are larger than a tile. */
#include "client/term/terrain.h"

#include "client/term/figure.h"
#include "client/term/mosaic.h"
#include "common/base/numbers.h"

/* Below this, three characters say more than a prop's outline. */
enum { FINE_PROP_PITCH = 4 * BLOCK_DOTS };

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
static bool is_wall(const Painter *painter, Point at)
{
    if (!grid_contains(painter->maze.tiles, at))
        return true;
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
    Point dot = place_dot(place);
    Point within = {dot.x - cell.x * CELL_WIDTH, dot.y - cell.y * CELL_HEIGHT};
    int32_t glyph = pitch % CELL_HEIGHT == 0  ? u'■'
                    : pitch % BLOCK_DOTS == 0 ? u"▀▄"[within.y / BLOCK_DOTS]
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
    bool fine = pitch >= (pose->kind == PROP_COOKIE ? 3 * BLOCK_DOTS : FINE_PROP_PITCH);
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
    for (Point at = {0, grid->clip.y}; at.y < grid->clip.y + grid->clip.height; at.y++)
        for (at.x = grid->clip.x; at.x < grid->clip.x + grid->clip.width; at.x++)
            cells_give_to_picture(grid, at);
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            PropPose prop;
            if (is_barrier(&painter, tile))
                draw_line_barrier(&painter, tile);
            else if (grid_at(pose->tiles, tile) != TILE_FLOOR && pose_of_tile(pose, tile, &prop))
                terrain_draw_prop(grid, place_of_tile(projection, tile), &prop);
        }
    }
}
