#include "client/mazetool/kit/plan.h"

#include "client/mazetool/kit/picture.h"
#include "common/base/numbers.h"

/* In columns and half rows. */
static const Point tile_sizes[] = {
    [ZOOM_TINY] = {1, 1},  [ZOOM_NARROW] = {1, 2}, [ZOOM_SQUARE] = {2, 2},
    [ZOOM_LARGE] = {4, 4}, [ZOOM_HUGE] = {6, 6},
};

bool plan_fits(Rect area, Zoom zoom, const Grid *maze)
{
    Point size = tile_sizes[zoom];
    return maze->width * size.x <= area.width && maze->height * size.y <= 2 * area.height;
}

Zoom plan_best_zoom(Rect area, const Grid *maze, Zoom least, Zoom most)
{
    Zoom zoom = most;
    while (zoom > least && !plan_fits(area, zoom, maze))
        zoom--;
    return zoom;
}

Plan plan_in(Rect area, Zoom zoom, const Grid *maze, Point centre)
{
    Point size = tile_sizes[zoom];
    int width = clamp_int(area.width / size.x, 1, maze->width);
    int height = clamp_int(2 * area.height / size.y, 1, maze->height);
    return (Plan){zoom,
                  {clamp_int(centre.x - width / 2, 0, maze->width - width),
                   clamp_int(centre.y - height / 2, 0, maze->height - height), width, height},
                  {area.x, area.y, width * size.x, (height * size.y + 1) / 2}};
}

Point plan_centre(const Plan *plan)
{
    return (Point){plan->tiles.x + plan->tiles.width / 2, plan->tiles.y + plan->tiles.height / 2};
}

bool plan_is_whole(const Plan *plan, const Grid *maze)
{
    return plan->tiles.width == maze->width && plan->tiles.height == maze->height;
}

Rect plan_cells_of(const Plan *plan, Point tile)
{
    Point size = tile_sizes[plan->zoom];
    return (Rect){plan->cells.x + (tile.x - plan->tiles.x) * size.x,
                  plan->cells.y + (tile.y - plan->tiles.y) * size.y / 2, size.x, (size.y + 1) / 2};
}

Point plan_tile_at(const Plan *plan, Point cell)
{
    Point size = tile_sizes[plan->zoom];
    Rect tiles = plan->tiles;
    return (Point){tiles.x + clamp_int((cell.x - plan->cells.x) / size.x, 0, tiles.width - 1),
                   tiles.y + clamp_int(2 * (cell.y - plan->cells.y) / size.y, 0, tiles.height - 1)};
}

Style plan_style(char symbol)
{
    switch (symbol) {
    case TILE_WALL:
        return style_plain(INK_WALL);
    case TILE_DOT:
        return style_plain(INK_DOT);
    case TILE_COOKIE:
        return style_bold(INK_DOT);
    case TILE_DOOR:
    case SYMBOL_QUEUED:
        return style_bold(INK_DOOR);
    case TILE_GATE:
    case TILE_PLATE:
        return style_bold(INK_GATE);
    case CELL_PLAYER:
        return style_bold(INK_PLAYER);
    case CELL_GHOST:
        return style_bold(INK_GHOST);
    case SYMBOL_START:
    case SYMBOL_GOAL:
        return style_on(INK_DARK, INK_GOOD);
    case SYMBOL_IN_HAND:
        return style_on(INK_DARK, INK_BRIGHT);
    case SYMBOL_PATH:
        return style_on(INK_DARK, INK_PLAYER);
    case SYMBOL_VISITED:
        return style_plain(INK_KEY);
    case SYMBOL_BACKTRACKED:
        return style_plain(INK_ALERT);
    case SYMBOL_UNREACHABLE:
        return style_bold(INK_ALERT);
    default:
        return style_plain(INK_TEXT);
    }
}

/* The maze itself is only grey, so that all colour is the search's. */
static int tiny_ink(char symbol)
{
    if (symbol == TILE_WALL)
        return INK_SHADOW;
    if (symbol == TILE_DOOR || symbol == TILE_GATE)
        return INK_FAINT;
    if (symbol == TILE_FLOOR || symbol == TILE_PLATE || tile_is_food((Tile)symbol) ||
        symbol == CELL_PLAYER || symbol == CELL_GHOST)
        return INK_DARK;
    Style style = plan_style(symbol);
    return style.paper == INK_DARK ? style.ink : style.paper;
}

void plan_draw_text(Canvas *canvas, const Plan *plan, Point tile, const char *text, Style style)
{
    if (!rect_contains(plan->tiles, tile) || plan->zoom == ZOOM_TINY)
        return;
    Rect cells = plan_cells_of(plan, tile), clip = canvas_clip(canvas, cells);
    canvas_fill(canvas, cells, ' ', style);
    canvas_text(canvas, (Point){cells.x, cells.y}, text, style);
    canvas->clip = clip;
}

void plan_draw_symbol(Canvas *canvas, const Plan *plan, Point tile, char symbol)
{
    if (!rect_contains(plan->tiles, tile))
        return;
    Rect cells = plan_cells_of(plan, tile);
    Style style = plan_style(symbol);
    if (plan->zoom == ZOOM_TINY) {
        canvas_half_block(canvas, (Point){cells.x, 2 * plan->cells.y + tile.y - plan->tiles.y},
                          tiny_ink(symbol));
    } else if (symbol == TILE_WALL && canvas->coloured) {
        canvas_fill(canvas, cells, ' ', style_on(INK_DARK, INK_WALL));
    } else if (symbol == TILE_WALL || symbol == TILE_GATE || symbol == TILE_DOOR) {
        canvas_fill(canvas, cells, symbol, style);
    } else {
        canvas_fill(canvas, cells, ' ', style);
        canvas_put(canvas, (Point){cells.x, cells.y}, symbol, style);
    }
}

void plan_draw_rows(Canvas *canvas, const Plan *plan, const Grid *rows)
{
    Rect tiles = plan->tiles;
    for (Point at = {0, tiles.y}; at.y < tiles.y + tiles.height; at.y++)
        for (at.x = tiles.x; at.x < tiles.x + tiles.width; at.x++)
            plan_draw_symbol(canvas, plan, at, (char)grid_at(rows, at));
}
