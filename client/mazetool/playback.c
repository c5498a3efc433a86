#include "client/mazetool/playback.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

enum { WHOLE_MAZE_SECONDS = 20, FIRST_STEPS_PER_SECOND = 8, MAX_STEPS_PER_SECOND = 1 << 20 };

Playback playback_new(const Maze *maze, const SearchGraph *graph, Search *search,
                      const SearchQuery *query, Algorithm algorithm)
{
    int open_tiles = grid_area(&maze->grid) - grid_count(&maze->grid, TILE_WALL);
    Playback playback = {.graph = graph,
                         .search = search,
                         .query = query,
                         .drawing = maze_to_drawing(maze),
                         .path = alloc_zeroed(grid_area(&maze->grid), sizeof(Point)),
                         .steps_per_second = FIRST_STEPS_PER_SECOND};
    while (playback.steps_per_second * WHOLE_MAZE_SECONDS < open_tiles)
        playback_speed_up(&playback);
    playback_restart(&playback, algorithm);
    return playback;
}

void playback_free(Playback *playback)
{
    grid_free(&playback->drawing);
    free(playback->path);
    *playback = (Playback){0};
}

void playback_restart(Playback *playback, Algorithm algorithm)
{
    playback->algorithm = algorithm;
    playback->over = false;
    playback->owed_millisteps = 0;
    search_start(playback->search, playback->graph, algorithm, playback->query);
    playback_take_steps(playback, 0);
}

void playback_take_steps(Playback *playback, int steps)
{
    for (int i = 0; i < steps && !playback->over; i++)
        playback->over = !search_step(playback->search);
    playback->path_length =
        search_path(playback->search, playback->path, grid_area(&playback->drawing));
}

void playback_pass_time(Playback *playback, int elapsed_ms)
{
    if (playback->paused || playback->over)
        return;
    playback->owed_millisteps += (int64_t)playback->steps_per_second * elapsed_ms;
    playback_take_steps(playback, (int)(playback->owed_millisteps / 1000));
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
