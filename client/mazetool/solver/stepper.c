#include "client/mazetool/solver/stepper.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

enum { WHOLE_MAZE_SECONDS = 20, FIRST_STEPS_PER_SECOND = 8, MAX_STEPS_PER_SECOND = 1 << 20 };

Stepper stepper_new(Lesson *lesson)
{
    const Grid *grid = &lesson->maze->grid;
    Stepper stepper = {.lesson = lesson,
                       .drawing = maze_to_drawing(lesson->maze),
                       .open_tiles = grid_area(grid) - grid_count(grid, TILE_WALL),
                       .steps_per_second = FIRST_STEPS_PER_SECOND};
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        stepper.runners[i] = (Runner){.algorithm = (Algorithm)i,
                                      .search = search_new(grid->width, grid->height),
                                      .path = alloc_zeroed(grid_area(grid), sizeof(Point))};
    while (stepper.steps_per_second * WHOLE_MAZE_SECONDS < stepper.open_tiles)
        stepper_speed_up(&stepper);
    stepper_restart(&stepper);
    return stepper;
}

void stepper_free(Stepper *stepper)
{
    grid_free(&stepper->drawing);
    for (int i = 0; i < ALGORITHM_COUNT; i++) {
        search_free(stepper->runners[i].search);
        free(stepper->runners[i].path);
    }
    *stepper = (Stepper){0};
}

static void take_step(Runner *runner, bool whole_tile)
{
    int expanded = search_result(runner->search).expanded;
    do {
        runner->previous = search_in_hand(runner->search);
        runner->over = !search_step(runner->search);
        runner->took = search_result(runner->search).expanded > expanded;
    } while (whole_tile && !runner->took && !runner->over);
}

static void run_to(Stepper *stepper, int step)
{
    const Lesson *lesson = stepper->lesson;
    int from = stepper->step;
    stepper->over = true;
    for (Runner *runner = stepper->runners; runner < stepper->runners + ALGORITHM_COUNT; runner++) {
        if (!lesson->racing && runner->algorithm != lesson->algorithm)
            continue;
        int at = from;
        for (; at < step && !runner->over; at++)
            take_step(runner, lesson->racing);
        runner->path_length =
            search_path(runner->search, runner->path, grid_area(&stepper->drawing));
        stepper->step = max_int(stepper->step, at);
        stepper->over &= runner->over;
    }
}

void stepper_restart(Stepper *stepper)
{
    const Lesson *lesson = stepper->lesson;
    for (Runner *runner = stepper->runners; runner < stepper->runners + ALGORITHM_COUNT; runner++) {
        search_start(runner->search, lesson->graph, runner->algorithm, &lesson->query);
        runner->over = search_result(runner->search).found;
        runner->took = false;
        /* The DFS starts with its first tile expanded, so in a race the others do too. */
        if (lesson->racing && runner->algorithm != ALGORITHM_DFS)
            take_step(runner, true);
    }
    stepper->step = 0;
    stepper->owed_millisteps = 0;
    run_to(stepper, 0);
}

void stepper_seek(Stepper *stepper, int step)
{
    if (step < stepper->step)
        stepper_restart(stepper);
    run_to(stepper, step);
}

const char *stepper_state(const Stepper *stepper, const Runner *runner)
{
    if (runner->over)
        return search_result(runner->search).found ? "found" : "no path";
    return stepper->paused ? "paused" : "running";
}

int stepper_cost(const Runner *runner)
{
    return runner->path_length > 0 ? search_cost(runner->search, search_in_hand(runner->search))
                                   : 0;
}

void stepper_pass_time(Stepper *stepper, int elapsed_ms)
{
    if (!stepper_is_running(stepper))
        return;
    stepper->owed_millisteps += (int64_t)stepper->steps_per_second * elapsed_ms;
    run_to(stepper, stepper->step + (int)(stepper->owed_millisteps / 1000));
    stepper->owed_millisteps %= 1000;
}

void stepper_speed_up(Stepper *stepper)
{
    stepper->steps_per_second = min_int(2 * stepper->steps_per_second, MAX_STEPS_PER_SECOND);
}

void stepper_slow_down(Stepper *stepper)
{
    stepper->steps_per_second = max_int(stepper->steps_per_second / 2, 1);
}
