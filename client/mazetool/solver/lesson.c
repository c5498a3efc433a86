/* Carries out what the keys and the mouse do to a lesson. */
#include "client/mazetool/solver/lesson.h"

#include <limits.h>

#include "client/mazetool/kit/prompt.h"
#include "common/base/numbers.h"
#include "common/system/program.h"

enum { WHOLE_MAZE_SECONDS = 20, FIRST_STEPS_PER_SECOND = 8, MAX_STEPS_PER_SECOND = 1 << 20 };

static void follow(Lesson *lesson)
{
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        lesson->viewports[i].pinned = false;
}

static void scroll(Lesson *lesson, Direction dir)
{
    for (int i = 0; i < lesson_lanes(lesson); i++) {
        Rect tiles = lesson->viewports[i].tiles;
        viewport_scroll(&lesson->viewports[i], dir,
                        (direction_dx(dir) ? tiles.width : tiles.height) / 3 + 1);
    }
}

/* Puts the start or the goal on a tile, if that is open. */
static bool move_held(Lesson *lesson, Point to)
{
    if (!search_rules_allow(lesson->rules, grid_at(&lesson->maze->grid, to)))
        return false;
    *lesson->held = to;
    lesson_restart(lesson);
    return true;
}

/* Moves the start or the goal to the next open tile that way, over any walls. */
static void nudge_held(Lesson *lesson, Direction dir)
{
    Point at = *lesson->held;
    do
        at = (Point){at.x + direction_dx(dir), at.y + direction_dy(dir)};
    while (grid_contains(&lesson->drawing, at) && !move_held(lesson, at));
    follow(lesson);
}

/* Picks up the start or the goal, or with NULL puts it down. */
static void hold(Lesson *lesson, Point *end)
{
    lesson->held = end;
    lesson_restart(lesson);
    if (!end)
        follow(lesson);
}

/* The key for the next search leaves a race for the search that was on show before it. */
static void switch_search(Lesson *lesson, bool toggles_race)
{
    if (toggles_race || lesson->racing) {
        lesson->racing = !lesson->racing;
        lesson->zoomed = false;
    } else {
        lesson->algorithm = (Algorithm)((lesson->algorithm + 1) % ALGORITHM_COUNT);
    }
    lesson_restart(lesson);
}

static void press(Lesson *lesson, Action action)
{
    Point *asked = action == ACTION_MOVE_START  ? &lesson->query.from
                   : action == ACTION_MOVE_GOAL ? &lesson->query.to
                                                : NULL;
    if (lesson->held && (action == ACTION_FINISH || action == ACTION_BACK ||
                         action == ACTION_PAUSE || asked == lesson->held)) {
        hold(lesson, NULL);
        return;
    }
    switch (action) {
    case ACTION_PAUSE:
        lesson->paused = !lesson->paused;
        break;
    case ACTION_STEP:
        lesson->paused = true;
        lesson_seek(lesson, lesson->step - lesson->steps_back + 1);
        break;
    case ACTION_STEP_BACK:
        lesson->paused = true;
        lesson->steps_back = min_int(lesson->steps_back + 1, lesson->step);
        break;
    case ACTION_FINISH:
        lesson_seek(lesson, INT_MAX);
        break;
    case ACTION_FASTER:
        lesson->steps_per_second = min_int(2 * lesson->steps_per_second, MAX_STEPS_PER_SECOND);
        break;
    case ACTION_SLOWER:
        lesson->steps_per_second = max_int(lesson->steps_per_second / 2, 1);
        break;
    case ACTION_RESTART:
        lesson_restart(lesson);
        break;
    case ACTION_NEXT_SEARCH:
    case ACTION_RACE:
        switch_search(lesson, action == ACTION_RACE);
        break;
    case ACTION_MOVE_START:
    case ACTION_MOVE_GOAL:
        hold(lesson, asked);
        follow(lesson);
        break;
    case ACTION_FOLLOW:
        follow(lesson);
        break;
    case ACTION_ZOOM:
        /* After the largest zoom comes the one that fits, or a smaller one if the largest fits. */
        lesson->zoomed = lesson->zoom < ZOOM_HUGE || !lesson->zoomed;
        lesson->zoom = lesson->zoom < ZOOM_HUGE ? lesson->zoom + 1 : ZOOM_SQUARE;
        break;
    default:
        if (action_direction(action) != DIR_NONE)
            (lesson->held ? nudge_held : scroll)(lesson, action_direction(action));
    }
}

static void point(Lesson *lesson, Mouse mouse)
{
    SearchQuery *query = &lesson->query;
    if (mouse.action == MOUSE_WHEEL) {
        scroll(lesson, mouse.wheel);
        return;
    }
    if (mouse.action == MOUSE_RELEASE && lesson->held)
        hold(lesson, NULL);
    for (int i = 0; i < lesson_lanes(lesson); i++) {
        Viewport *viewport = &lesson->viewports[i];
        if (!rect_contains(viewport->cells, mouse.cell))
            continue;
        Point tile = viewport_tile_at(viewport, mouse.cell);
        if (mouse.action == MOUSE_PRESS && (!lesson->held || mouse.right))
            hold(lesson, mouse.right || point_equal(tile, query->from) ? &query->from : &query->to);
        if (lesson->held) {
            viewport->pinned = true; /* The maze must not move under the mouse. */
            move_held(lesson, tile);
        }
    }
}

static void play(Lesson *lesson)
{
    Page page = {&lesson->window, lesson, lesson_draw, lesson_advance};
    for (Input input; window_read(&page, &input);) {
        Action action = keymap_action(KEYS_LESSON, input.key);
        if (action == ACTION_QUIT)
            return;
        if (action == ACTION_HELP) {
            prompt_help(&page, KEYS_LESSON);
            lesson->played_to_ms = NEVER_MS;
        } else if (input.key) {
            press(lesson, action);
        } else {
            point(lesson, input.mouse);
        }
    }
}

int lesson_run(Lesson *lesson, bool ascii)
{
    if (!window_open(&lesson->window, lesson->racing ? "--race" : "--animate", ascii))
        return EXIT_WRONG_CALL;
    const Grid *grid = &lesson->maze->grid;
    lesson->drawing = maze_to_drawing(lesson->maze);
    lesson->open_tiles = grid_area(grid) - grid_count(grid, TILE_WALL);
    lesson->played_to_ms = NEVER_MS;
    lesson->steps_per_second = FIRST_STEPS_PER_SECOND;
    while (lesson->steps_per_second * WHOLE_MAZE_SECONDS < lesson->open_tiles)
        lesson->steps_per_second *= 2;
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        lesson->runners[i].search = search_new(grid->width, grid->height);
    lesson_restart(lesson);
    play(lesson);
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        search_free(lesson->runners[i].search);
    grid_free(&lesson->drawing);
    return window_close(&lesson->window);
}
