/* What the keys, the mouse and time do to a lesson. */
#include "client/mazetool/solver/lesson.h"

#include <limits.h>

#include "client/mazetool/kit/prompt.h"
#include "common/base/numbers.h"
#include "common/system/program.h"

enum { FRAME_MS = 33, MAX_CATCH_UP_MS = 250 };

typedef struct {
    LessonView view;
    int64_t played_to_ms; /* NEVER_MS while it stands still */
    int steps_back; /* not yet taken; each seek back replays the search, so they go together */
    bool wants_help;
} Animation;

static void follow(LessonView *view)
{
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        view->cameras[i].following = true;
}

static void scroll(LessonView *view, Direction dir)
{
    for (MapCamera *camera = view->cameras; camera < view->cameras + ALGORITHM_COUNT; camera++) {
        Rect tiles = camera->viewport.tiles;
        if (rect_is_empty(tiles))
            continue;
        const Grid *maze = &view->stepper.drawing;
        camera->following = false;
        camera->centre.x =
            clamp_int(camera->centre.x, tiles.width / 2, maze->width - (tiles.width + 1) / 2) +
            direction_dx(dir) * (tiles.width / 3 + 1);
        camera->centre.y =
            clamp_int(camera->centre.y, tiles.height / 2, maze->height - (tiles.height + 1) / 2) +
            direction_dy(dir) * (tiles.height / 3 + 1);
    }
}

/* Puts the start or the goal on a tile, if that is open. */
static bool move_held(LessonView *view, Point to)
{
    const Lesson *lesson = view->stepper.lesson;
    if (!search_rules_allow(lesson->rules, grid_at(&lesson->maze->grid, to)))
        return false;
    *view->held = to;
    stepper_restart(&view->stepper);
    return true;
}

/* Moves the start or the goal to the next open tile that way, over any walls. */
static void nudge_held(LessonView *view, Direction dir)
{
    Point at = *view->held;
    do
        at = (Point){at.x + direction_dx(dir), at.y + direction_dy(dir)};
    while (grid_contains(&view->stepper.drawing, at) && !move_held(view, at));
    follow(view);
}

/* Picks up the start or the goal, or with NULL puts it down. */
static void hold(LessonView *view, Point *end)
{
    view->held = end;
    stepper_restart(&view->stepper);
    if (!end)
        follow(view);
}

static void take_steps_back(Animation *animation)
{
    Stepper *stepper = &animation->view.stepper;
    if (animation->steps_back > 0)
        stepper_seek(stepper, max_int(stepper->step - animation->steps_back, 0));
    animation->steps_back = 0;
}

static void switch_race(LessonView *view)
{
    view->stepper.lesson->racing = !view->stepper.lesson->racing;
    view->zoomed = false;
    stepper_restart(&view->stepper);
}

/* In a race, it goes back to the search that was on show. */
static void show_next_search(LessonView *view)
{
    Lesson *lesson = view->stepper.lesson;
    if (lesson->racing) {
        switch_race(view);
        return;
    }
    lesson->algorithm = (Algorithm)((lesson->algorithm + 1) % ALGORITHM_COUNT);
    stepper_restart(&view->stepper);
}

/* After the largest zoom comes the one that fits, or a smaller one if the largest is what fits. */
static void zoom_in(LessonView *view)
{
    view->zoomed = view->zoom < ZOOM_HUGE || !view->zoomed;
    view->zoom = view->zoom < ZOOM_HUGE ? view->zoom + 1 : ZOOM_SQUARE;
}

/* These keys mean something else while the start or the goal is held. */
static bool press_holding(LessonView *view, Action action, const Point *asked)
{
    if (action_direction(action) != DIR_NONE)
        nudge_held(view, action_direction(action));
    else if (action == ACTION_FINISH || action == ACTION_BACK || action == ACTION_PAUSE ||
             asked == view->held)
        hold(view, NULL);
    else
        return false;
    return true;
}

static bool press(void *self, Key key)
{
    Animation *animation = self;
    LessonView *view = &animation->view;
    Stepper *stepper = &view->stepper;
    SearchQuery *query = &stepper->lesson->query;
    Action action = keymap_action(KEYS_LESSON, key);
    Point *asked = action == ACTION_MOVE_START  ? &query->from
                   : action == ACTION_MOVE_GOAL ? &query->to
                                                : NULL;
    if (action != ACTION_STEP_BACK)
        take_steps_back(animation);
    if (view->held && press_holding(view, action, asked))
        return false;
    switch (action) {
    case ACTION_PAUSE:
        stepper->paused = !stepper->paused;
        break;
    case ACTION_STEP:
        stepper->paused = true;
        stepper_seek(stepper, stepper->step + 1);
        break;
    case ACTION_STEP_BACK:
        stepper->paused = true;
        animation->steps_back++;
        break;
    case ACTION_FINISH:
        stepper_seek(stepper, INT_MAX);
        break;
    case ACTION_FASTER:
        stepper_speed_up(stepper);
        break;
    case ACTION_SLOWER:
        stepper_slow_down(stepper);
        break;
    case ACTION_RESTART:
        stepper_restart(stepper);
        break;
    case ACTION_NEXT_SEARCH:
        show_next_search(view);
        break;
    case ACTION_RACE:
        switch_race(view);
        break;
    case ACTION_MOVE_START:
    case ACTION_MOVE_GOAL:
        hold(view, asked);
        follow(view);
        break;
    case ACTION_FOLLOW:
        follow(view);
        break;
    case ACTION_ZOOM:
        zoom_in(view);
        break;
    default:
        if (action_direction(action) != DIR_NONE)
            scroll(view, action_direction(action));
    }
    animation->wants_help = action == ACTION_HELP;
    return action == ACTION_HELP || action == ACTION_QUIT;
}

static bool point(void *self, Mouse mouse)
{
    LessonView *view = &((Animation *)self)->view;
    SearchQuery *query = &view->stepper.lesson->query;
    if (mouse.action == MOUSE_WHEEL) {
        scroll(view, mouse.wheel);
        return false;
    }
    if (mouse.action == MOUSE_RELEASE && view->held)
        hold(view, NULL);
    for (MapCamera *camera = view->cameras; camera < view->cameras + ALGORITHM_COUNT; camera++) {
        if (!rect_contains(camera->viewport.cells, mouse.cell))
            continue;
        Point tile = viewport_tile_at(&camera->viewport, mouse.cell);
        if (view->held || mouse.action == MOUSE_PRESS) /* the maze must not move under the mouse */
            camera->following = false;
        if (mouse.action == MOUSE_PRESS && (!view->held || mouse.right))
            hold(view, mouse.right || point_equal(tile, query->from) ? &query->from : &query->to);
        if (view->held)
            move_held(view, tile);
    }
    return false;
}

static int64_t advance(void *self, int64_t now_ms)
{
    Animation *animation = self;
    Stepper *stepper = &animation->view.stepper;
    take_steps_back(animation);
    if (animation->view.held) /* the result follows what is being moved */
        stepper_seek(stepper, INT_MAX);
    if (animation->played_to_ms != NEVER_MS)
        stepper_pass_time(stepper,
                          (int)min_int64(now_ms - animation->played_to_ms, MAX_CATCH_UP_MS));
    animation->played_to_ms = stepper_is_running(stepper) ? now_ms : NEVER_MS;
    return stepper_is_running(stepper) ? now_ms + FRAME_MS : NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    lesson_view_draw(&((Animation *)self)->view, canvas);
}

int lesson_run(Lesson *lesson, bool ascii)
{
    static const Page page = {draw, press, point, advance}, still_page = {.draw = draw};
    Window window;
    if (!window_open(&window, lesson->racing ? "--race" : "--animate", ascii))
        return EXIT_WRONG_CALL;
    Animation animation = {.view = {.window = &window, .stepper = stepper_new(lesson)},
                           .played_to_ms = NEVER_MS};
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        animation.view.cameras[i] = (MapCamera){.centre = lesson->query.from, .following = true};
    while (window_show(&window, &page, &animation) && animation.wants_help) {
        prompt_help((Backdrop){&window, &still_page, &animation}, KEYS_LESSON);
        animation.played_to_ms = NEVER_MS;
    }
    stepper_free(&animation.view.stepper);
    return window_close(&window);
}
