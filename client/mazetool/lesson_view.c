#include "client/mazetool/lesson_view.h"

#include "client/mazetool/search_notes.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { GAP = 1, LEGEND_ROWS = 2, HINT_ROWS = 3, LEAST_MAZE_COLUMNS = 16 };

static Zoom choose_zoom(LessonView *view, Zoom fitting)
{
    if (!view->zoomed)
        view->zoom = fitting;
    return view->zoom;
}

static void draw_map(LessonView *view, Canvas *canvas, Rect area, Zoom zoom, Algorithm algorithm)
{
    search_map_draw(canvas, area, zoom, &view->cameras[algorithm], &view->playback,
                    &view->playback.runners[algorithm], view->held);
}

static void draw_holding(LessonView *view, Pen *pen)
{
    bool start = view->held == &view->playback.lesson->query.from;
    pen_print(pen, style_bold(INK_GOOD), "The %s is at %d,%d.  ", start ? "start" : "goal",
              view->held->x, view->held->y);
    window_hint(view->window, pen, IN_LESSON, DO_UP, "move it");
    window_hint(view->window, pen, IN_LESSON, DO_FINISH, "search from the beginning");
}

static void draw_all_hints(LessonView *view, Pen *pen)
{
    static const ToolAction all[] = {
        DO_PAUSE, DO_STEP,       DO_STEP_BACK, DO_FASTER, DO_FINISH, DO_RESTART, DO_NEXT_SEARCH,
        DO_RACE,  DO_MOVE_START, DO_MOVE_GOAL, DO_ZOOM,   DO_HELP,   DO_QUIT,    DO_NOTHING};
    window_hints(view->window, pen, IN_LESSON, all);
}

static void draw_one(LessonView *view, Canvas *canvas)
{
    static const ToolAction for_whole[] = {DO_PAUSE, DO_STEP, DO_STEP_BACK, DO_NEXT_SEARCH,
                                           DO_RACE,  DO_HELP, DO_NOTHING};
    static const ToolAction for_part[] = {DO_PAUSE, DO_STEP, DO_STEP_BACK, DO_FOLLOW,
                                          DO_UP,    DO_HELP, DO_NOTHING};
    const Playback *playback = &view->playback;
    const Grid *maze = &playback->drawing;
    Algorithm algorithm = playback->lesson->algorithm;
    const Runner *runner = &playback->runners[algorithm];
    int columns = search_notes_columns(playback), rows = canvas->height - 1;
    Rect area = {0, 0, max_int(canvas->width - columns - GAP, LEAST_MAZE_COLUMNS), rows};
    Zoom least = 2 * maze->width <= area.width ? ZOOM_SQUARE : ZOOM_NARROW;
    draw_map(view, canvas, area, choose_zoom(view, plan_best_zoom(area, maze, least, ZOOM_HUGE)),
             algorithm);

    const Plan *plan = &view->cameras[algorithm].plan;
    Rect figures = {plan->cells.width + GAP, 0, columns, rows};
    Rect aside = {figures.x + columns + 3 * GAP, 0, METHOD_COLUMNS, rows};
    bool beside = aside.x + aside.width <= canvas->width;
    if (!beside) {
        enum { METHOD_ROWS = 10, ROWS_FOR_METHOD = 40 };
        aside.x = figures.x;
        aside.width = canvas->width - aside.x;
        aside.height = LEGEND_ROWS + HINT_ROWS;
        if (aside.width >= METHOD_COLUMNS && rows >= ROWS_FOR_METHOD)
            aside.height += METHOD_ROWS + 2;
        figures.height = aside.y = max_int(rows - aside.height, min_int(rows, 3));
    }
    Pen pen = pen_in(canvas, figures);
    search_notes_figures(&pen, playback, runner);

    pen = pen_in(canvas, rect_overlap(aside, (Rect){0, 0, canvas->width, rows}));
    bool roomy = aside.height > LEGEND_ROWS + HINT_ROWS;
    if (roomy) {
        pen_down(&pen, !beside);
        search_notes_method(&pen, playback, runner);
        pen_down(&pen, 1);
    }
    search_notes_legend(&pen, algorithm == ALGORITHM_DFS, algorithm != ALGORITHM_DFS);
    pen_down(&pen, roomy);
    if (!plan_is_whole(plan, maze))
        window_hints(view->window, &pen, IN_LESSON, for_part);
    else if (roomy)
        draw_all_hints(view, &pen);
    else
        window_hints(view->window, &pen, IN_LESSON, for_whole);

    pen = pen_in(canvas, (Rect){0, rows, canvas->width, 1});
    if (view->held)
        draw_holding(view, &pen);
    else
        search_notes_sentence(&pen, playback, runner);
}

/* The three mazes stand in a row above the scores, or in three quarters with the scores in the
 * fourth. */
typedef struct {
    bool in_quarters;
    Zoom zoom;
} Track;

enum { SCORE_ROWS = 6, NAME_COLUMNS = 9 };

static Rect lane_of(const Canvas *canvas, Track track, int index)
{
    if (track.in_quarters) {
        int width = canvas->width / 2, height = canvas->height / 2;
        return (Rect){index % 2 * width, index / 2 * height, width - NAME_COLUMNS - GAP, height};
    }
    int width = (canvas->width + GAP) / ALGORITHM_COUNT;
    return (Rect){index * width, 1, width - GAP, canvas->height - 1 - SCORE_ROWS};
}

/* The first that shows the whole maze. */
static Track choose_track(const Canvas *canvas, const Grid *maze)
{
    static const Track tracks[] = {
        {false, ZOOM_HUGE},   {false, ZOOM_LARGE}, {false, ZOOM_SQUARE}, {true, ZOOM_SQUARE},
        {false, ZOOM_NARROW}, {true, ZOOM_NARROW}, {false, ZOOM_TINY},   {true, ZOOM_TINY},
    };
    Zoom least = canvas->coloured && canvas->max_scale > TEXT_SCALE ? ZOOM_TINY : ZOOM_NARROW;
    for (const Track *track = tracks; track < tracks + COUNT_OF(tracks); track++)
        if (track->zoom >= least && plan_fits(lane_of(canvas, *track, 0), track->zoom, maze))
            return *track;
    return (Track){false, least};
}

static void draw_scores(const Playback *playback, Pen *pen)
{
    enum { TABLE_COLUMNS = 34, MAX_METER_COLUMNS = 40 };
    int most = 1, meter_columns = min_int(pen->area.width - TABLE_COLUMNS, MAX_METER_COLUMNS);
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        most = max_int(most, search_result(playback->runners[i].search).expanded);
    pen_print(pen, style_bold(INK_BRIGHT), "%-17s%7s%9s", "", "cost", "expanded");
    pen_down(pen, 1);
    for (const Runner *runner = playback->runners; runner < playback->runners + ALGORITHM_COUNT;
         runner++) {
        int expanded = search_result(runner->search).expanded,
            ink = runner->over ? INK_GOOD : INK_TEXT;
        pen_print(pen, style_plain(ink), "%-9s%-8s%7d%9d ", algorithm_names[runner->algorithm],
                  playback_state(playback, runner), playback_cost(runner), expanded);
        pen_meter(pen, ink, expanded, most, meter_columns);
        pen_down(pen, 1);
    }
}

static void draw_race(LessonView *view, Canvas *canvas)
{
    static const ToolAction hints[] = {DO_PAUSE,      DO_STEP,      DO_STEP_BACK, DO_FASTER,
                                       DO_MOVE_START, DO_MOVE_GOAL, DO_NOTHING};
    Track track = choose_track(canvas, &view->playback.drawing);
    track.zoom = choose_zoom(view, track.zoom);
    Rect cells = {0};
    for (int i = 0; i < ALGORITHM_COUNT; i++) {
        draw_map(view, canvas, lane_of(canvas, track, i), track.zoom, (Algorithm)i);
        cells = view->cameras[i].plan.cells;
        Point label =
            track.in_quarters ? (Point){cells.x + cells.width + GAP, cells.y} : (Point){cells.x, 0};
        canvas_text(canvas, label, algorithm_names[i], style_bold(INK_PLAYER));
    }
    Rect rest = track.in_quarters ? lane_of(canvas, track, ALGORITHM_COUNT)
                                  : (Rect){0, cells.y + cells.height, 0, 0};
    Pen pen =
        pen_in(canvas, (Rect){rest.x, rest.y, canvas->width - rest.x, canvas->height - rest.y});
    pen_down(&pen, pen_rows_left(&pen) > SCORE_ROWS + 1);
    draw_scores(&view->playback, &pen);
    pen_down(&pen, pen_rows_left(&pen) > SCORE_ROWS);
    search_notes_legend(&pen, true, true);
    if (view->held) {
        draw_holding(view, &pen);
        return;
    }
    window_hints(view->window, &pen, IN_LESSON, hints);
    window_hint(view->window, &pen, IN_LESSON, DO_RACE, "one");
    window_hint(view->window, &pen, IN_LESSON, DO_HELP, NULL);
}

void lesson_view_draw(LessonView *view, Canvas *canvas)
{
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        view->cameras[i].plan = (Plan){0};
    (view->playback.lesson->racing ? draw_race : draw_one)(view, canvas);
}
