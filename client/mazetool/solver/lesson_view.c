/* Lays out a lesson: one search with its notes, or the three of a race. */
#include "client/mazetool/solver/lesson.h"

#include <stdio.h>

#include "client/mazetool/kit/diagram.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { GAP = 1, LEAST_MAZE_COLUMNS = 16 };

/* Dijkstra jumps between far parts of its frontier, so a viewport rests this long after a move. */
enum { FOLLOW_PAUSE_MS = 700 };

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
    Style style = style_on(INK_DARK, runner->move == KEPT ? INK_FAINT : INK_DOOR);
    viewport_draw_text(canvas, viewport, edge.to, arrows[1 + edge.step.y][1 + edge.step.x], style);
    draw_costs(canvas, viewport, runner, edge.to, style);
}

/* Keeps in sight the end that is being moved, or else the tile in hand. */
static void aim(Lesson *lesson, int lane, Rect area, int64_t now_ms)
{
    Viewport *viewport = &lesson->viewports[lane];
    Point target = lesson->held ? *lesson->held : search_in_hand(lesson->runners[lane].search);
    bool rests =
        !lesson->paused && !lesson->over && now_ms - lesson->followed_at_ms[lane] < FOLLOW_PAUSE_MS;
    if (viewport->zoom != lesson->zoom && !viewport->pinned)
        viewport->centre = target;
    viewport->zoom = lesson->zoom;
    viewport_place(viewport, area, &lesson->drawing);
    if (viewport->pinned || rests || rect_contains(viewport->tiles, target))
        return;
    viewport->centre = target;
    lesson->followed_at_ms[lane] = now_ms;
    viewport_place(viewport, area, &lesson->drawing);
}

/* Returns the cells that the maze takes. */
static Rect draw_map(Lesson *lesson, Canvas *canvas, int lane, Rect area)
{
    aim(lesson, lane, area, canvas->now_ms);
    const Viewport *viewport = &lesson->viewports[lane];
    const Runner *runner = &lesson->runners[lane];
    Rect tiles = viewport->tiles;
    for (Point at = {0, tiles.y}; at.y < tiles.y + tiles.height; at.y++)
        for (at.x = tiles.x; at.x < tiles.x + tiles.width; at.x++)
            draw_tile(canvas, viewport, runner, at,
                      diagram_mark_symbol(runner->search, at, (char)grid_at(&lesson->drawing, at)));
    Point in_hand = search_in_hand(runner->search), from = lesson->query.from;
    for (Point at = in_hand; runner->move != GAVE_UP && !point_equal(at, from);
         at = search_parent(runner->search, at))
        draw_tile(canvas, viewport, runner, at, SYMBOL_PATH);
    if (runner->move < FOUND)
        draw_tile(canvas, viewport, runner, in_hand, SYMBOL_IN_HAND);
    draw_last_edge(canvas, viewport, runner);
    draw_tile(canvas, viewport, runner, lesson->query.to, SYMBOL_GOAL);
    draw_tile(canvas, viewport, runner, from, SYMBOL_START);
    return viewport->cells;
}

static void draw_holding(Lesson *lesson, Pen *pen)
{
    bool start = lesson->held == &lesson->query.from;
    pen_print(pen, style_bold(INK_GOOD), "The %s is at %d,%d.  ", start ? "start" : "goal",
              lesson->held->x, lesson->held->y);
    window_hint(&lesson->window, pen, KEYS_LESSON, ACTION_UP, "move it");
    window_hint(&lesson->window, pen, KEYS_LESSON, ACTION_FINISH, "search from the beginning");
}

/* Draws the method if there is room for it, the legend, and the hints. */
static void draw_aside(Lesson *lesson, Pen *pen, bool roomy)
{
    static const Action all[] = {
        ACTION_PAUSE,   ACTION_STEP,        ACTION_STEP_BACK, ACTION_FASTER,     ACTION_FINISH,
        ACTION_RESTART, ACTION_NEXT_SEARCH, ACTION_RACE,      ACTION_MOVE_START, ACTION_MOVE_GOAL,
        ACTION_ZOOM,    ACTION_HELP,        ACTION_QUIT,      ACTION_NONE};
    static const Action few[] = {ACTION_PAUSE,       ACTION_STEP, ACTION_STEP_BACK,
                                 ACTION_NEXT_SEARCH, ACTION_RACE, ACTION_MOVE_GOAL,
                                 ACTION_HELP,        ACTION_QUIT, ACTION_NONE};
    static const Action scrolling[] = {ACTION_PAUSE,  ACTION_STEP, ACTION_STEP_BACK,
                                       ACTION_FOLLOW, ACTION_UP,   ACTION_ZOOM,
                                       ACTION_HELP,   ACTION_QUIT, ACTION_NONE};
    if (roomy) {
        notes_write_method(pen, lesson->runners);
        pen_down(pen, 1);
    }
    bool dfs = lesson->algorithm == ALGORITHM_DFS;
    notes_write_legend(pen, dfs, !dfs);
    if (roomy)
        pen_down(pen, 1);
    Rect tiles = lesson->viewports[0].tiles;
    if (tiles.width * tiles.height == grid_area(&lesson->drawing))
        window_hints(&lesson->window, pen, KEYS_LESSON, roomy ? all : few);
    else
        window_hints(&lesson->window, pen, KEYS_LESSON, scrolling);
}

/* The aside stands to the right of the figures, or else below them. */
static void draw_panel(Lesson *lesson, Canvas *canvas, Rect area)
{
    enum { SHORT_ASIDE_ROWS = 6, LONG_ASIDE_ROWS = 17, LEAST_FIGURE_ROWS = 3, TALL_ROWS = 40 };
    Rect figures = {area.x, 0, notes_columns(lesson), area.height};
    Rect aside = {figures.x + figures.width + 3 * GAP, 0, METHOD_COLUMNS, area.height};
    bool roomy = aside.x + aside.width <= canvas->width;
    if (!roomy) {
        roomy = area.width >= METHOD_COLUMNS && area.height >= TALL_ROWS;
        int top = area.height - (roomy ? LONG_ASIDE_ROWS : SHORT_ASIDE_ROWS);
        figures.height = min_int(max_int(top, LEAST_FIGURE_ROWS), area.height);
        aside = (Rect){area.x, figures.height, area.width, area.height - figures.height};
    }
    Pen pen = pen_in(canvas, figures);
    notes_write_figures(&pen, lesson);
    pen = pen_in(canvas, aside);
    if (roomy && aside.y > 0)
        pen_down(&pen, 1);
    draw_aside(lesson, &pen, roomy);
}

static void draw_one(Lesson *lesson, Canvas *canvas)
{
    const Grid *maze = &lesson->drawing;
    int rows = canvas->height - 1;
    int columns = canvas->width - notes_columns(lesson) - GAP;
    Rect area = {0, 0, max_int(columns, LEAST_MAZE_COLUMNS), rows};
    Zoom least = 2 * maze->width <= area.width ? ZOOM_SQUARE : ZOOM_NARROW;
    if (!lesson->zoomed)
        lesson->zoom = viewport_best_zoom(area, maze, least, ZOOM_HUGE);
    int left = draw_map(lesson, canvas, 0, area).width + GAP;
    draw_panel(lesson, canvas, (Rect){left, 0, canvas->width - left, rows});

    Pen pen = pen_in(canvas, (Rect){0, rows, canvas->width, 1});
    if (lesson->held)
        draw_holding(lesson, &pen);
    else
        pen_print(&pen, style_plain(INK_BRIGHT), "%s", notes_sentence(lesson->runners).text);
}

/* The three mazes stand in a row above the scores, or in three quarters with the scores in the
 * fourth. */
typedef struct {
    bool in_quarters;
    Zoom zoom;
} RaceLayout;

enum { SCORE_ROWS = 6, NAME_COLUMNS = 9 };

static Rect lane_of(const Canvas *canvas, RaceLayout layout, int index)
{
    if (layout.in_quarters) {
        int width = canvas->width / 2, height = canvas->height / 2;
        return (Rect){index % 2 * width, index / 2 * height, width - NAME_COLUMNS - GAP, height};
    }
    int width = (canvas->width + GAP) / ALGORITHM_COUNT;
    return (Rect){index * width, 1, width - GAP, canvas->height - 1 - SCORE_ROWS};
}

/* Returns the largest that shows the whole maze, or else the smallest, which scrolls. */
static RaceLayout choose_layout(const Canvas *canvas, const Grid *maze)
{
    static const RaceLayout layouts[] = {
        {false, ZOOM_HUGE},   {false, ZOOM_LARGE}, {false, ZOOM_SQUARE}, {true, ZOOM_SQUARE},
        {false, ZOOM_NARROW}, {true, ZOOM_NARROW}, {false, ZOOM_TINY},   {true, ZOOM_TINY},
    };
    Zoom least = canvas->coloured && canvas->max_scale > TEXT_SCALE ? ZOOM_TINY : ZOOM_NARROW;
    for (const RaceLayout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
        if (layout->zoom >= least && viewport_fits(lane_of(canvas, *layout, 0), layout->zoom, maze))
            return *layout;
    return (RaceLayout){false, least};
}

static void draw_race(Lesson *lesson, Canvas *canvas)
{
    static const Action hints[] = {ACTION_PAUSE,      ACTION_STEP,      ACTION_STEP_BACK,
                                   ACTION_MOVE_START, ACTION_MOVE_GOAL, ACTION_NONE};
    RaceLayout layout = choose_layout(canvas, &lesson->drawing);
    if (!lesson->zoomed)
        lesson->zoom = layout.zoom;
    Rect cells = {0};
    for (int i = 0; i < ALGORITHM_COUNT; i++) {
        cells = draw_map(lesson, canvas, i, lane_of(canvas, layout, i));
        Point label = layout.in_quarters ? (Point){cells.x + cells.width + GAP, cells.y}
                                         : (Point){cells.x, 0};
        canvas_text(canvas, label, algorithm_names[i], style_bold(INK_PLAYER));
    }
    Rect rest = layout.in_quarters ? lane_of(canvas, layout, ALGORITHM_COUNT)
                                   : (Rect){0, cells.y + cells.height, 0, 0};
    Pen pen =
        pen_in(canvas, (Rect){rest.x, rest.y, canvas->width - rest.x, canvas->height - rest.y});
    pen_down(&pen, pen_rows_left(&pen) > SCORE_ROWS + 1);
    notes_write_scores(&pen, lesson);
    pen_down(&pen, pen_rows_left(&pen) > SCORE_ROWS);
    notes_write_legend(&pen, true, true);
    if (lesson->held) {
        draw_holding(lesson, &pen);
        return;
    }
    window_hints(&lesson->window, &pen, KEYS_LESSON, hints);
    window_hint(&lesson->window, &pen, KEYS_LESSON, ACTION_RACE, "show one");
    window_hint(&lesson->window, &pen, KEYS_LESSON, ACTION_HELP, NULL);
    window_hint(&lesson->window, &pen, KEYS_LESSON, ACTION_QUIT, NULL);
}

void lesson_draw(void *self, Canvas *canvas)
{
    Lesson *lesson = self;
    (lesson->racing ? draw_race : draw_one)(lesson, canvas);
}
