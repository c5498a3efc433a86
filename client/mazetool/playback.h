/* A search being played for someone to watch: its pace and its place. It knows no terminal. */
#pragma once

#include "common/maze/maze.h"
#include "common/search/trace.h"

typedef struct {
    const SearchGraph *graph; /* these three are borrowed */
    Search *search;
    const SearchQuery *query;
    Algorithm algorithm;

    Grid drawing; /* owned; the maze with nothing drawn over it */
    Point *path;  /* owned; from the start to the tile in hand */
    int path_length;

    bool paused, over;
    int steps_per_second;
    int64_t owed_millisteps;
} Playback;

Playback playback_new(const Maze *maze, const SearchGraph *graph, Search *search,
                      const SearchQuery *query, Algorithm algorithm);
void playback_free(Playback *playback);

void playback_restart(Playback *playback, Algorithm algorithm);
void playback_take_steps(Playback *playback, int steps);
/* Takes the steps that fall due in that time, unless it is paused. */
void playback_pass_time(Playback *playback, int elapsed_ms);
void playback_speed_up(Playback *playback);
void playback_slow_down(Playback *playback);
