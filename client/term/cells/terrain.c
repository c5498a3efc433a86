/* A wall is drawn as its outline, which runs through the centres of its outermost tiles. That
 * leaves corridors nearly two tiles wide, for actors that are larger than a tile. */
#include <stdlib.h>
#include <string.h>

#include "client/term/cells/cell_art.h"
#include "common/base/numbers.h"

typedef struct {
    CellGrid *grid;
    Projection projection;
    MazePose maze;
} Painter;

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

/* Shades the square between the centres of four wall tiles, of which this is the top left one. The
 * outline is drawn over it. Without the shade, a thick wall looks like an eaten corridor. */
static void shade_wall(const Painter *painter, Point tile)
{
    Point last = {tile.x + 1, tile.y + 1};
    if (!grid_contains(painter->maze.tiles, last))
        return;
    for (int corner = 0; corner < 4; corner++)
        if (tile_at(painter, tile.x + corner % 2, tile.y + corner / 2) != TILE_WALL)
            return;
    Point at = cell_of(painter, tile), end = cell_of(painter, last);
    cells_fill(painter->grid, (Rect){at.x, at.y, end.x - at.x + 1, end.y - at.y + 1}, u'░',
               style_plain(painter->maze.wall_ink));
}

/* Draws a wall or a door in box-drawing glyphs, at any scale. Each tile draws the lines that lead
 * right and down from it. */
static void draw_line_barrier(const Painter *painter, Point tile)
{
    static const uint_least16_t by_arms[] = u"■╵╶╰╷│╭├╴╯─┴╮┤┬┼";
    CellGrid *grid = painter->grid;
    Point at = cell_of(painter, tile);
    Point next = cell_of(painter, (Point){tile.x + 1, tile.y + 1});
    Style style = style_plain(painter->maze.wall_ink);
    int arms = outline_arms(painter, tile);
    if (arms || is_pillar(painter, tile, arms))
        cells_put(grid, at, by_arms[arms], style);
    if (has_arm(arms, DIR_RIGHT) && tile.x + 1 < painter->maze.tiles->width)
        cells_fill(grid, (Rect){at.x + 1, at.y, next.x - at.x - 1, 1}, u'─', style);
    if (has_arm(arms, DIR_DOWN))
        cells_fill(grid, (Rect){at.x, at.y + 1, 1, next.y - at.y - 1}, u'│', style);
    if (grid_at(painter->maze.tiles, tile) == TILE_DOOR) {
        int reach = has_arm(arms, DIR_LEFT) ? next.x - at.x - 1 : 0;
        cells_fill(grid, (Rect){at.x - reach, at.y, 1 + 2 * reach, 1}, u'╌', style_bold(INK_DOOR));
    }
}

/* Where a tile is not a whole number of cells, a dot takes only part of its cell, so that dots stay
 * evenly spaced. */
static void draw_large_dot(CellGrid *grid, Place place, int ink)
{
    static const uint_least16_t braille[][3] = {u"⠁⠈", u"⠂⠐", u"⠄⠠", u"⡀⢀"};
    int pitch = place.projection.pitch;
    Point cell = place_cell(place);
    Point pixel = place_pixel(place);
    Point within = {pixel.x - cell.x * CELL_WIDTH, pixel.y - cell.y * CELL_HEIGHT};
    int32_t glyph = pitch % CELL_HEIGHT == 0    ? u'■'
                    : pitch % BLOCK_PIXELS == 0 ? u"▀▄"[within.y / BLOCK_PIXELS]
                                                : braille[within.y / 2][within.x / 2];
    cells_put(grid, cell, glyph, style_plain(ink));
}

/* With colour a cookie blinks by its ink and not by its size, so it never looks like a dot. */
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
    const uint_least16_t *glyphs = pose->kind == PROP_LINK_STEP ? u"═║" : u"╍╏";
    Point at = place_cell(place), way = {direction_dx(pose->dir), direction_dy(pose->dir)};
    place.position.x += way.x * place.projection.unit;
    place.position.y += way.y * place.projection.unit;
    for (Point to = place_cell(place); !point_equal(at, to); at.x += way.x, at.y += way.y)
        cells_put(grid, at, glyphs[way.x == 0], style_bold(pose->ink));
}

/* It reaches from wall to wall, and leaves the middle free while it is open. */
static void draw_gate(CellGrid *grid, Point at, const PropPose *pose, int size)
{
    Point reach = direction_dx(pose->dir) ? (Point){2 * size - 1, 0} : (Point){1, size - 1};
    for (int y = -reach.y; y <= reach.y; y++) {
        for (int x = -reach.x; x <= reach.x; x++) {
            Point part = {at.x + x, at.y + y};
            if (pose->kind == PROP_SHUT_GATE)
                cells_put(grid, part, '#', style_on(INK_DARK, pose->ink));
            else if (abs(x) == reach.x && abs(y) == reach.y)
                cells_put(grid, part, ':', style_bold(pose->ink));
        }
    }
}

static void draw_blast(CellGrid *grid, Point at, const PropPose *pose, int size)
{
    const char *pattern = pose->variant ? "**" : "! ";
    for (int y = at.y - (size - 1) / 2; y <= at.y + size / 2; y++)
        for (int x = 1 - 2 * size; x < 2 * size; x++)
            cells_put(grid, (Point){at.x + x, y}, pattern[x % 2 != 0],
                      style_on(INK_DARK, pose->ink));
}

/* Most props are a few characters. Returns NULL for the others. */
static const char *sign_of(const PropPose *pose)
{
    static const char *const signs[PROP_GLINT + 1] = {[PROP_PLATE] = "[_]",
                                                      [PROP_HELD_PLATE] = "[=]",
                                                      [PROP_CROWN] = "\\W/",
                                                      [PROP_THRONE] = "|_|",
                                                      [PROP_GLINT] = "> <"};
    return pose->kind == PROP_ITEM   ? item_facts[pose->variant].sign
           : pose->kind == PROP_HAT  ? bosses[pose->variant].hat
           : pose->kind == PROP_TAIL ? (pose->variant ? "(~)" : "(@)")
                                     : signs[pose->kind];
}

/* `size` is how many rows a tile has. */
static void draw_sign(CellGrid *grid, Point at, const PropPose *pose, int size)
{
    static const int fruit_inks[FRUIT_KINDS] = {INK_ALERT, INK_GHOST + 1,  INK_GHOST + 3,
                                                INK_GHOST, INK_PLAYER + 2, INK_PLAYER + 1};
    const char *sign = sign_of(pose);
    if (pose->kind == PROP_DOT) {
        cells_put(grid, at, u'·', style_plain(pose->ink));
    } else if (pose->kind == PROP_FRUIT) {
        cells_text(grid, (Point){at.x - 1, at.y}, "● ●", style_bold(fruit_inks[pose->variant]));
        cells_put(grid, at, '^', style_bold(INK_GOOD));
    } else if (pose->kind == PROP_SPARK) {
        cells_put(grid, at, u"+*★"[pose->variant], style_bold(pose->ink));
    } else if (pose->kind == PROP_PATH_STEP) {
        cells_put(grid, at, u"↑→↓←"[pose->dir], style_bold(pose->ink));
    } else if (pose->kind == PROP_SHUT_GATE || pose->kind == PROP_OPEN_GATE) {
        draw_gate(grid, at, pose, size);
    } else if (pose->kind == PROP_BLAST) {
        draw_blast(grid, at, pose, size);
    } else if (sign) {
        bool is_bare =
            pose->kind == PROP_PLATE || pose->kind == PROP_HAT || pose->kind == PROP_GLINT;
        cells_text(grid, (Point){at.x - (int)strlen(sign) / 2, at.y}, sign,
                   is_bare ? style_bold(pose->ink)
                           : style_on(pose->ink == INK_HUNTED ? INK_BRIGHT : INK_DARK, pose->ink));
    }
}

void terrain_draw_prop(CellGrid *grid, Place place, const PropPose *pose)
{
    int pitch = place.projection.pitch;
    bool has_art = pose->kind == PROP_COOKIE || pose->kind == PROP_FRUIT ||
                   pose->kind == PROP_TAIL || pose->kind == PROP_CROWN || pose->kind == PROP_THRONE;
    bool fine = pitch >= (pose->kind == PROP_COOKIE ? 3 * BLOCK_PIXELS : FINE_PROP_PITCH);
    if (pose->kind == PROP_DOT && pitch > TEXT_PITCH)
        draw_large_dot(grid, place, pose->ink);
    else if (pose->kind == PROP_LINK_STEP || pose->kind == PROP_DOTTED_STEP)
        draw_link_step(grid, place, pose);
    else if (fine && has_art)
        mosaic_draw(grid, place_footprint(place), sprite_key_of_prop(pose));
    else if (pose->kind == PROP_COOKIE)
        draw_small_cookie(grid, place_cell(place), pose->variant);
    else
        draw_sign(grid, place_cell(place), pose, max_int(pitch / TEXT_PITCH, 1));
}

void terrain_draw(CellGrid *grid, Projection projection, const MazePose *pose)
{
    const Painter painter = {grid, projection, *pose};
    Rect tiles = projection_tiles(projection, grid->clip, pose->tiles);
    cells_give_to_picture(grid, grid->clip);
    for (int i = 0; i < tiles.width * tiles.height && display_has_blocks(grid->display); i++) {
        Point tile = {tiles.x + i % tiles.width, tiles.y + i / tiles.width};
        if (pose_is_lit(pose, tile))
            shade_wall(&painter, tile);
    }
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            PropPose prop;
            if (is_barrier(grid_at(pose->tiles, tile)) && pose_is_lit(pose, tile))
                draw_line_barrier(&painter, tile);
            else if (grid_at(pose->tiles, tile) != TILE_FLOOR && pose_of_tile(pose, tile, &prop))
                terrain_draw_prop(grid, place_of_tile(projection, tile), &prop);
        }
    }
}
