/* A wall is drawn as its outline, which runs through the centres of its outermost tiles. That
 * leaves corridors nearly two tiles wide, for actors that are larger than a tile. */
#include "client/view/terrain.h"

typedef struct {
    Canvas *canvas;
    const Viewport *viewport;
    const Grid *maze;
    int wall_ink, inside_ink;
    bool cookies_lit;
} Painter;

static Point step(Point at, Direction dir)
{
    return (Point){at.x + direction_dx(dir), at.y + direction_dy(dir)};
}

/* Beyond the edge counts as wall, so a border has only its inner outline. */
static bool is_wall(const Grid *maze, Point at)
{
    return !grid_contains(maze, at) || grid_at(maze, at) == TILE_WALL;
}

static bool is_barrier(const Grid *maze, Point at)
{
    return is_wall(maze, at) || grid_at(maze, at) == TILE_DOOR;
}

/* Whether the outline runs from this tile to its neighbour. */
static bool outline_runs(const Grid *maze, Point at, Direction dir)
{
    Point next = step(at, dir);
    Direction side = (Direction)((dir + 1) % DIRECTION_COUNT);
    Direction other_side = direction_opposite(side);
    return is_barrier(maze, next) &&
           !(is_wall(maze, step(at, side)) && is_wall(maze, step(next, side)) &&
             is_wall(maze, step(at, other_side)) && is_wall(maze, step(next, other_side)));
}

/* One bit for each Direction. */
static int outline_arms(const Grid *maze, Point at)
{
    int arms = 0;
    for (Direction dir = DIR_UP; dir < DIR_NONE; dir++)
        arms |= outline_runs(maze, at, dir) << dir;
    return arms;
}

static bool has_arm(int arms, Direction dir)
{
    return arms & (1 << dir);
}

static bool is_pillar(const Grid *maze, Point at, int arms)
{
    return arms == 0 && !is_barrier(maze, step(at, DIR_UP));
}

static Point centre_of(const Painter *painter, Point tile)
{
    const Viewport *viewport = painter->viewport;
    Point position = viewport_position(viewport, tile);
    return viewport->scale == TEXT_SCALE ? viewport_cell(viewport, position)
                                         : viewport_pixel(viewport, position);
}

static void draw_text_tile(const Painter *painter, Point tile)
{
    static const uint_least16_t by_arms[] = u" ╵╶╰╷│╭├╴╯─┴╮┤┬┼";
    Canvas *canvas = painter->canvas;
    Point at = centre_of(painter, tile);
    Tile kind = grid_at(painter->maze, tile);
    if (kind == TILE_DOT) {
        canvas_put(canvas, at, u'·', style_plain(INK_DOT));
    } else if (kind == TILE_COOKIE) {
        int32_t lit = canvas->look.unicode ? u'●' : 'O';
        canvas_put(canvas, at,
                   painter->cookies_lit   ? lit
                   : canvas->look.unicode ? u'•'
                                          : 'o',
                   style_bold(INK_DOT));
    } else if (kind == TILE_DOOR) {
        int reach = is_barrier(painter->maze, step(tile, DIR_LEFT));
        canvas_fill(canvas, (Rect){at.x - reach, at.y, 1 + 2 * reach, 1}, u'╌',
                    style_bold(INK_DOOR));
    } else if (kind == TILE_WALL) {
        Style style = style_plain(painter->wall_ink);
        int arms = outline_arms(painter->maze, tile);
        canvas_put(canvas, at, is_pillar(painter->maze, tile, arms) ? u'■' : by_arms[arms], style);
        if (has_arm(arms, DIR_RIGHT))
            canvas_put(canvas, step(at, DIR_RIGHT), u'─', style);
        if (has_arm(arms, DIR_LEFT) && tile.x == 0)
            canvas_put(canvas, step(at, DIR_LEFT), u'─', style);
    }
}

static void draw_ray(const Painter *painter, Point from, Direction dir, int length, int ink)
{
    for (int i = 0; i < length; i++) {
        from = step(from, dir);
        canvas_pixel(painter->canvas, from, ink);
    }
}

/* The square between this tile's centre and those of three more walls, right and below. */
static void fill_inside(const Painter *painter, Point tile)
{
    const Grid *maze = painter->maze;
    Point across = {tile.x + 1, tile.y + 1};
    if (!grid_contains(maze, across) || !is_wall(maze, tile) || !is_wall(maze, across) ||
        !is_wall(maze, step(tile, DIR_RIGHT)) || !is_wall(maze, step(tile, DIR_DOWN)))
        return;
    Point at = centre_of(painter, tile);
    int side = painter->viewport->scale + 1;
    for (int y = 0; y < side; y++)
        draw_ray(painter, (Point){at.x - 1, at.y + y}, DIR_RIGHT, side, painter->inside_ink);
}

static void draw_pixel_barrier(const Painter *painter, Point tile, Point at)
{
    const Grid *maze = painter->maze;
    bool door = grid_at(maze, tile) == TILE_DOOR;
    int ink = door ? INK_DOOR : painter->wall_ink;
    int arms = outline_arms(maze, tile);
    int scale = painter->viewport->scale;
    for (Direction dir = DIR_UP; dir < DIR_NONE; dir++) {
        if (!has_arm(arms, dir))
            continue;
        /* Without colour a door differs from a wall by the gaps at its ends. */
        int door_reach = painter->canvas->look.colour ? scale / 2 : scale / 2 - 1;
        draw_ray(painter, at, dir, door ? door_reach : scale / 2, ink);
    }
    bool corner = __builtin_popcount(arms) == 2 && has_arm(arms, DIR_UP) != has_arm(arms, DIR_DOWN);
    Point outside = {tile.x + (has_arm(arms, DIR_LEFT) ? 1 : -1),
                     tile.y + (has_arm(arms, DIR_UP) ? 1 : -1)};
    if (is_pillar(maze, tile, arms))
        sprite_disc(painter->canvas, at, 1, ink);
    else if (corner && !is_wall(maze, outside)) /* rounded off */
        canvas_pixel(painter->canvas, at, INK_DARK);
    else if (arms && !corner)
        canvas_pixel(painter->canvas, at, ink);
}

static void draw_pixel_tile(const Painter *painter, Point tile)
{
    Point at = centre_of(painter, tile);
    Tile kind = grid_at(painter->maze, tile);
    int radius = painter->viewport->scale >= 4 ? 2 : 1;
    if (kind == TILE_DOT)
        canvas_pixel(painter->canvas, at, INK_DOT);
    else if (kind == TILE_COOKIE)
        sprite_disc(painter->canvas, at, painter->cookies_lit ? radius : 1,
                    painter->cookies_lit ? INK_BRIGHT : INK_DOT);
    else if (kind != TILE_FLOOR)
        draw_pixel_barrier(painter, tile, at);
}

static void draw_each_tile(const Painter *painter, void (*draw)(const Painter *, Point))
{
    Rect tiles = viewport_tiles(painter->viewport, painter->maze);
    for (int y = tiles.y; y < tiles.y + tiles.height; y++)
        for (int x = tiles.x; x < tiles.x + tiles.width; x++)
            draw(painter, (Point){x, y});
}

void terrain_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const Snapshot *room = &scene->mirror->room;
    int theme = max_int(room->level - 1, 0) % WALL_THEMES;
    bool flash = room->phase == PHASE_CLEARED && scene_beat(scene, 2);
    Painter painter = {
        .canvas = canvas,
        .viewport = viewport,
        .maze = &room->maze,
        .wall_ink = flash ? INK_BRIGHT : INK_WALL + theme,
        .inside_ink = INK_WALL_INSIDE + theme,
        .cookies_lit = !phase_is_ticking(room->phase) || scene_beat(scene, 2),
    };
    if (viewport->scale > TEXT_SCALE && canvas->look.colour)
        draw_each_tile(&painter, fill_inside);
    draw_each_tile(&painter, viewport->scale == TEXT_SCALE ? draw_text_tile : draw_pixel_tile);
}
