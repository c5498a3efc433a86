#include "client/mazetool/solver/search_map.h"

#include <stdio.h>

#include "client/mazetool/kit/diagram.h"

/* Dijkstra jumps between far parts of its frontier, so the camera rests this long after a move. */
enum { FOLLOW_PAUSE_MS = 700 };

const char *search_map_compass(Point step)
{
    static const char *const names[3][3] = {{"NW", "N", "NE"}, {"W", "", "E"}, {"SW", "S", "SE"}};
    return names[1 + step.y][1 + step.x];
}

static void draw_cost(Canvas *canvas, Point at, int room, const char *name, int cost, Style style)
{
    char text[16];
    if (snprintf(text, sizeof text, "%s%d", name, cost) <= room)
        canvas_text(canvas, at, text, style);
}

/* Large tiles have room for g, and the largest for h and f too. One column of each tile is left
 * free, so that its figures do not run into its neighbour's. */
static void draw_costs(Canvas *canvas, const Viewport *viewport, const Runner *runner, Point at,
                       Style style)
{
    if (viewport->zoom < ZOOM_LARGE || !rect_contains(viewport->tiles, at) ||
        search_mark(runner->search, at) == MARK_UNSEEN)
        return;
    Rect cells = viewport_cells_of(viewport, at);
    int room = cells.width - 1;
    int g = search_cost(runner->search, at), h = search_estimate(runner->search, at);
    if (viewport->zoom == ZOOM_HUGE && runner->algorithm == ALGORITHM_ASTAR) {
        draw_cost(canvas, (Point){cells.x + 1, cells.y}, room, "g", g, style);
        draw_cost(canvas, (Point){cells.x + 1, cells.y + 1}, room, "h", h, style);
        draw_cost(canvas, (Point){cells.x + 1, cells.y + 2}, room, "f", g + h, style);
    } else {
        draw_cost(canvas, (Point){cells.x, cells.y + 1}, room, "", g, style);
    }
}

static void draw_tile(Canvas *canvas, const Viewport *viewport, const Runner *runner, Point at,
                      char symbol)
{
    viewport_draw_symbol(canvas, viewport, at, symbol);
    draw_costs(canvas, viewport, runner, at, diagram_style(symbol));
}

static void draw_last_edge(Canvas *canvas, const Viewport *viewport, const Runner *runner)
{
    static const char *const arrows[3][3] = {{"\\", "↑", "/"}, {"←", "", "→"}, {"/", "↓", "\\"}};
    const SearchEdge *edges;
    int count = search_edges(runner->search, &edges);
    if (count == 0)
        return;
    SearchEdge edge = edges[count - 1];
    bool better = edge.old_cost == COST_NONE || edge.cost < edge.old_cost;
    Style style = style_on(INK_DARK, better ? INK_DOOR : INK_FAINT);
    viewport_draw_text(canvas, viewport, edge.to, arrows[1 + edge.step.y][1 + edge.step.x], style);
    draw_costs(canvas, viewport, runner, edge.to, style);
}

static void aim(MapCamera *camera, Rect area, Zoom zoom, const Grid *maze, Point target,
                int64_t now_ms, bool may_wait)
{
    camera->viewport = viewport_in(area, zoom, maze, camera->centre);
    if (!camera->following || rect_contains(camera->viewport.tiles, target) ||
        (may_wait && now_ms - camera->moved_at_ms < FOLLOW_PAUSE_MS))
        return;
    camera->centre = target;
    camera->moved_at_ms = now_ms;
    camera->viewport = viewport_in(area, zoom, maze, target);
}

void search_map_draw(Canvas *canvas, Rect area, Zoom zoom, MapCamera *camera,
                     const Stepper *stepper, const Runner *runner, const Point *held)
{
    const Grid *maze = &stepper->drawing;
    Point in_hand = search_in_hand(runner->search);
    aim(camera, area, zoom, maze, held ? *held : in_hand, canvas->now_ms,
        stepper_is_running(stepper));
    const Viewport *viewport = &camera->viewport;
    Rect tiles = viewport->tiles;
    for (Point at = {0, tiles.y}; at.y < tiles.y + tiles.height; at.y++)
        for (at.x = tiles.x; at.x < tiles.x + tiles.width; at.x++)
            draw_tile(canvas, viewport, runner, at,
                      diagram_mark_symbol(runner->search, at, (char)grid_at(maze, at)));
    for (int i = 0; i < runner->path_length; i++)
        draw_tile(canvas, viewport, runner, runner->path[i], SYMBOL_PATH);
    if (!runner->over)
        draw_tile(canvas, viewport, runner, in_hand, SYMBOL_IN_HAND);
    draw_last_edge(canvas, viewport, runner);
    draw_tile(canvas, viewport, runner, stepper->lesson->query.to, SYMBOL_GOAL);
    draw_tile(canvas, viewport, runner, stepper->lesson->query.from, SYMBOL_START);
}
