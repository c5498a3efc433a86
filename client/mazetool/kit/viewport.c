#include "client/mazetool/kit/viewport.h"

#include "client/mazetool/kit/diagram.h"
#include "common/base/numbers.h"

/* The sizes are in columns and half rows. */
static const Point tile_sizes[] = {
    [ZOOM_TINY] = {1, 1},  [ZOOM_NARROW] = {1, 2}, [ZOOM_SQUARE] = {2, 2},
    [ZOOM_LARGE] = {4, 4}, [ZOOM_HUGE] = {6, 6},
};

bool viewport_fits(Rect area, Zoom zoom, const Grid *maze)
{
    Point size = tile_sizes[zoom];
    return maze->width * size.x <= area.width && maze->height * size.y <= 2 * area.height;
}

Zoom viewport_best_zoom(Rect area, const Grid *maze, Zoom least, Zoom most)
{
    Zoom zoom = most;
    while (zoom > least && !viewport_fits(area, zoom, maze))
        zoom--;
    return zoom;
}

void viewport_place(Viewport *viewport, Rect area, const Grid *maze)
{
    Point size = tile_sizes[viewport->zoom];
    int width = clamp_int(area.width / size.x, 1, maze->width);
    int height = clamp_int(2 * area.height / size.y, 1, maze->height);
    int left = clamp_int(viewport->centre.x - width / 2, 0, maze->width - width);
    int top = clamp_int(viewport->centre.y - height / 2, 0, maze->height - height);
    viewport->centre = (Point){left + width / 2, top + height / 2};
    viewport->tiles = (Rect){left, top, width, height};
    viewport->cells = (Rect){area.x, area.y, width * size.x, (height * size.y + 1) / 2};
}

void viewport_scroll(Viewport *viewport, Direction dir, int tiles)
{
    viewport->pinned = true;
    viewport->centre.x += tiles * direction_dx(dir);
    viewport->centre.y += tiles * direction_dy(dir);
}

Rect viewport_cells_of(const Viewport *viewport, Point tile)
{
    Point size = tile_sizes[viewport->zoom];
    return (Rect){viewport->cells.x + (tile.x - viewport->tiles.x) * size.x,
                  viewport->cells.y + (tile.y - viewport->tiles.y) * size.y / 2, size.x,
                  (size.y + 1) / 2};
}

Point viewport_tile_at(const Viewport *viewport, Point cell)
{
    Point size = tile_sizes[viewport->zoom];
    Rect tiles = viewport->tiles;
    return (Point){tiles.x + clamp_int((cell.x - viewport->cells.x) / size.x, 0, tiles.width - 1),
                   tiles.y +
                       clamp_int(2 * (cell.y - viewport->cells.y) / size.y, 0, tiles.height - 1)};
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
    Style style = diagram_style(symbol);
    return style.paper == INK_DARK ? style.ink : style.paper;
}

void viewport_draw_text(Canvas *canvas, const Viewport *viewport, Point tile, const char *text,
                        Style style)
{
    if (!rect_contains(viewport->tiles, tile) || viewport->zoom == ZOOM_TINY)
        return;
    Rect cells = viewport_cells_of(viewport, tile), clip = canvas_clip(canvas, cells);
    canvas_fill(canvas, cells, ' ', style);
    canvas_text(canvas, (Point){cells.x, cells.y}, text, style);
    canvas->clip = clip;
}

void viewport_draw_symbol(Canvas *canvas, const Viewport *viewport, Point tile, char symbol)
{
    if (!rect_contains(viewport->tiles, tile))
        return;
    Rect cells = viewport_cells_of(viewport, tile);
    Style style = diagram_style(symbol);
    if (viewport->zoom == ZOOM_TINY) {
        canvas_half_block(canvas,
                          (Point){cells.x, 2 * viewport->cells.y + tile.y - viewport->tiles.y},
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

void viewport_draw_rows(Canvas *canvas, const Viewport *viewport, const Grid *rows)
{
    Rect tiles = viewport->tiles;
    for (Point at = {0, tiles.y}; at.y < tiles.y + tiles.height; at.y++)
        for (at.x = tiles.x; at.x < tiles.x + tiles.width; at.x++)
            viewport_draw_symbol(canvas, viewport, at, (char)grid_at(rows, at));
}
