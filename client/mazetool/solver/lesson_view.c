/* Lays out a lesson: one search with its notes, or the three of a race. */
#include "client/mazetool/solver/lesson.h"

#include "client/mazetool/solver/search_notes.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { GAP = 1, LEAST_MAZE_COLUMNS = 16 };

static Zoom choose_zoom(LessonView *view, Zoom fitting)
{
    if (!view->zoomed)
        view->zoom = fitting;
    return view->zoom;
}

static void draw_map(LessonView *view, Canvas *canvas, Rect area, Zoom zoom, Algorithm algorithm)
{
    search_map_draw(canvas, area, zoom, &view->cameras[algorithm], &view->stepper,
                    &view->stepper.runners[algorithm], view->held);
}

static void draw_holding(LessonView *view, Pen *pen)
{
    bool start = view->held == &view->stepper.lesson->query.from;
    pen_print(pen, style_bold(INK_GOOD), "The %s is at %d,%d.  ", start ? "start" : "goal",
              view->held->x, view->held->y);
    window_hint(view->window, pen, KEYS_LESSON, ACTION_UP, "move it");
    window_hint(view->window, pen, KEYS_LESSON, ACTION_FINISH, "search from the beginning");
}

/* The method if there is room for it, the legend, and the hints. */
static void draw_aside(LessonView *view, Pen *pen, const Runner *runner, bool roomy)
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
    const Stepper *stepper = &view->stepper;
    if (roomy) {
        search_notes_method(pen, stepper, runner);
        pen_down(pen, 1);
    }
    bool dfs = runner->algorithm == ALGORITHM_DFS;
    search_notes_legend(pen, dfs, !dfs);
    if (roomy)
        pen_down(pen, 1);
    if (viewport_is_whole(&view->cameras[runner->algorithm].viewport, &stepper->drawing))
        window_hints(view->window, pen, KEYS_LESSON, roomy ? all : few);
    else
        window_hints(view->window, pen, KEYS_LESSON, scrolling);
}

/* The aside stands to the right of the figures, or else below them. */
static void draw_panel(LessonView *view, Canvas *canvas, Rect area, const Runner *runner)
{
    enum { SHORT_ASIDE_ROWS = 6, LONG_ASIDE_ROWS = 17, LEAST_FIGURE_ROWS = 3, TALL_ROWS = 40 };
    Rect figures = {area.x, 0, search_notes_columns(&view->stepper), area.height};
    Rect aside = {figures.x + figures.width + 3 * GAP, 0, METHOD_COLUMNS, area.height};
    bool roomy = aside.x + aside.width <= canvas->width;
    if (!roomy) {
        roomy = area.width >= METHOD_COLUMNS && area.height >= TALL_ROWS;
        int top = area.height - (roomy ? LONG_ASIDE_ROWS : SHORT_ASIDE_ROWS);
        figures.height = min_int(max_int(top, LEAST_FIGURE_ROWS), area.height);
        aside = (Rect){area.x, figures.height, area.width, area.height - figures.height};
    }
    Pen pen = pen_in(canvas, figures);
    search_notes_figures(&pen, &view->stepper, runner);
    pen = pen_in(canvas, aside);
    if (roomy && aside.y > 0)
        pen_down(&pen, 1);
    draw_aside(view, &pen, runner, roomy);
}

static void draw_one(LessonView *view, Canvas *canvas)
{
    const Stepper *stepper = &view->stepper;
    const Grid *maze = &stepper->drawing;
    const Runner *runner = &stepper->runners[stepper->lesson->algorithm];
    int rows = canvas->height - 1;
    int columns = canvas->width - search_notes_columns(stepper) - GAP;
    Rect area = {0, 0, max_int(columns, LEAST_MAZE_COLUMNS), rows};
    Zoom least = 2 * maze->width <= area.width ? ZOOM_SQUARE : ZOOM_NARROW;
    Zoom zoom = choose_zoom(view, viewport_best_zoom(area, maze, least, ZOOM_HUGE));
    draw_map(view, canvas, area, zoom, runner->algorithm);

    int left = view->cameras[runner->algorithm].viewport.cells.width + GAP;
    draw_panel(view, canvas, (Rect){left, 0, canvas->width - left, rows}, runner);

    Pen pen = pen_in(canvas, (Rect){0, rows, canvas->width, 1});
    if (view->held)
        draw_holding(view, &pen);
    else
        search_notes_sentence(&pen, stepper, runner);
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

/* The largest that shows the whole maze, or else the smallest, which scrolls. */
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

static void draw_scores(const Stepper *stepper, Pen *pen)
{
    enum { TABLE_COLUMNS = 34, MAX_METER_COLUMNS = 40 };
    int most = 1, meter_columns = min_int(pen->area.width - TABLE_COLUMNS, MAX_METER_COLUMNS);
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        most = max_int(most, search_result(stepper->runners[i].search).expanded);
    pen_print(pen, style_bold(INK_BRIGHT), "%-17s%7s%9s", "", "cost", "expanded");
    pen_down(pen, 1);
    for (const Runner *runner = stepper->runners; runner < stepper->runners + ALGORITHM_COUNT;
         runner++) {
        int expanded = search_result(runner->search).expanded,
            ink = runner->over ? INK_GOOD : INK_TEXT;
        pen_print(pen, style_plain(ink), "%-9s%-8s%7d%9d ", algorithm_names[runner->algorithm],
                  stepper_state(stepper, runner), stepper_cost(runner), expanded);
        pen_meter(pen, ink, expanded, most, meter_columns);
        pen_down(pen, 1);
    }
}

static void draw_race(LessonView *view, Canvas *canvas)
{
    static const Action hints[] = {ACTION_PAUSE,      ACTION_STEP,      ACTION_STEP_BACK,
                                   ACTION_MOVE_START, ACTION_MOVE_GOAL, ACTION_NONE};
    RaceLayout layout = choose_layout(canvas, &view->stepper.drawing);
    layout.zoom = choose_zoom(view, layout.zoom);
    Rect cells = {0};
    for (int i = 0; i < ALGORITHM_COUNT; i++) {
        draw_map(view, canvas, lane_of(canvas, layout, i), layout.zoom, (Algorithm)i);
        cells = view->cameras[i].viewport.cells;
        Point label = layout.in_quarters ? (Point){cells.x + cells.width + GAP, cells.y}
                                         : (Point){cells.x, 0};
        canvas_text(canvas, label, algorithm_names[i], style_bold(INK_PLAYER));
    }
    Rect rest = layout.in_quarters ? lane_of(canvas, layout, ALGORITHM_COUNT)
                                   : (Rect){0, cells.y + cells.height, 0, 0};
    Pen pen =
        pen_in(canvas, (Rect){rest.x, rest.y, canvas->width - rest.x, canvas->height - rest.y});
    pen_down(&pen, pen_rows_left(&pen) > SCORE_ROWS + 1);
    draw_scores(&view->stepper, &pen);
    pen_down(&pen, pen_rows_left(&pen) > SCORE_ROWS);
    search_notes_legend(&pen, true, true);
    if (view->held) {
        draw_holding(view, &pen);
        return;
    }
    window_hints(view->window, &pen, KEYS_LESSON, hints);
    window_hint(view->window, &pen, KEYS_LESSON, ACTION_RACE, "show one");
    window_hint(view->window, &pen, KEYS_LESSON, ACTION_HELP, NULL);
    window_hint(view->window, &pen, KEYS_LESSON, ACTION_QUIT, NULL);
}

void lesson_view_draw(LessonView *view, Canvas *canvas)
{
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        view->cameras[i].viewport = (Viewport){0};
    if (view->stepper.lesson->racing)
        draw_race(view, canvas);
    else
        draw_one(view, canvas);
}
