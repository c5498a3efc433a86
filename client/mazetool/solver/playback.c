#include "client/mazetool/solver/playback.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

enum { WHOLE_MAZE_SECONDS = 20, FIRST_STEPS_PER_SECOND = 8, MAX_STEPS_PER_SECOND = 1 << 20 };

Playback playback_new(Lesson *lesson)
{
    const Grid *grid = &lesson->maze->grid;
    Playback playback = {.lesson = lesson,
                         .drawing = maze_to_drawing(lesson->maze),
                         .open_tiles = grid_area(grid) - grid_count(grid, TILE_WALL),
                         .steps_per_second = FIRST_STEPS_PER_SECOND};
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        playback.runners[i] = (Runner){.algorithm = (Algorithm)i,
                                       .search = search_new(grid->width, grid->height),
                                       .path = alloc_zeroed(grid_area(grid), sizeof(Point))};
    while (playback.steps_per_second * WHOLE_MAZE_SECONDS < playback.open_tiles)
        playback_speed_up(&playback);
    playback_restart(&playback);
    return playback;
}

void playback_free(Playback *playback)
{
    grid_free(&playback->drawing);
    for (int i = 0; i < ALGORITHM_COUNT; i++) {
        search_free(playback->runners[i].search);
        free(playback->runners[i].path);
    }
    *playback = (Playback){0};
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

static void run_to(Playback *playback, int step)
{
    const Lesson *lesson = playback->lesson;
    int from = playback->step;
    playback->over = true;
    for (Runner *runner = playback->runners; runner < playback->runners + ALGORITHM_COUNT;
         runner++) {
        if (!lesson->racing && runner->algorithm != lesson->algorithm)
            continue;
        int at = from;
        for (; at < step && !runner->over; at++)
            take_step(runner, lesson->racing);
        runner->path_length =
            search_path(runner->search, runner->path, grid_area(&playback->drawing));
        playback->step = max_int(playback->step, at);
        playback->over &= runner->over;
    }
}

void playback_restart(Playback *playback)
{
    const Lesson *lesson = playback->lesson;
    for (Runner *runner = playback->runners; runner < playback->runners + ALGORITHM_COUNT;
         runner++) {
        search_start(runner->search, lesson->graph, runner->algorithm, &lesson->query);
        runner->over = search_result(runner->search).found;
        runner->took = false;
        /* The DFS starts with its first tile expanded, so in a race the others do too. */
        if (lesson->racing && runner->algorithm != ALGORITHM_DFS)
            take_step(runner, true);
    }
    playback->step = 0;
    playback->owed_millisteps = 0;
    run_to(playback, 0);
}

void playback_seek(Playback *playback, int step)
{
    if (step < playback->step)
        playback_restart(playback);
    run_to(playback, step);
}

const char *playback_state(const Playback *playback, const Runner *runner)
{
    if (runner->over)
        return search_result(runner->search).found ? "found" : "no path";
    return playback->paused ? "paused" : "running";
}

int playback_cost(const Runner *runner)
{
    return runner->path_length > 0 ? search_cost(runner->search, search_in_hand(runner->search))
                                   : 0;
}

void playback_pass_time(Playback *playback, int elapsed_ms)
{
    if (!playback_is_running(playback))
        return;
    playback->owed_millisteps += (int64_t)playback->steps_per_second * elapsed_ms;
    run_to(playback, playback->step + (int)(playback->owed_millisteps / 1000));
    playback->owed_millisteps %= 1000;
}

void playback_speed_up(Playback *playback)
{
    playback->steps_per_second = min_int(2 * playback->steps_per_second, MAX_STEPS_PER_SECOND);
}

void playback_slow_down(Playback *playback)
{
    playback->steps_per_second = max_int(playback->steps_per_second / 2, 1);
}
