/* A search, or a race of all three, being played for someone to watch: its pace and its place. It
 * knows no terminal. */
#pragma once

#include "common/maze/maze.h"
#include "common/search/trace.h"

/* What is on show. The viewer can change the last three. */
typedef struct {
    const Maze *maze;         /* borrowed */
    const SearchGraph *graph; /* borrowed; the maze by these rules: */
    SearchRules rules;
    SearchQuery query;
    Algorithm algorithm;
    bool racing;
} Lesson;

typedef struct {
    Algorithm algorithm;
    Search *search; /* owned */
    Point *path;    /* owned; from the start to the tile in hand */
    int path_length;
    bool over;
    bool took;      /* the last step pushed a tile, or took one from the queue */
    Point previous; /* the tile that was in hand before that step */
} Runner;

typedef struct {
    Lesson *lesson; /* borrowed */
    Grid drawing;   /* owned; the maze with nothing drawn over it */
    int open_tiles;
    Runner runners[ALGORITHM_COUNT];

    /* In a race, a step is one more tile expanded by each. */
    int step;
    bool paused, over;
    int steps_per_second;
    int64_t owed_millisteps;
} Playback;

Playback playback_new(Lesson *lesson);
void playback_free(Playback *playback);

/* Call it after a change to the lesson too. */
void playback_restart(Playback *playback);
/* To that step, or to the last if there are fewer. It goes back by starting again. */
void playback_seek(Playback *playback, int step);
/* Takes the steps that fall due in that time, unless it is paused. */
void playback_pass_time(Playback *playback, int elapsed_ms);
void playback_speed_up(Playback *playback);
void playback_slow_down(Playback *playback);

static inline bool playback_is_running(const Playback *playback)
{
    return !playback->paused && !playback->over;
}

/* "running", "paused", "found" or "no path". */
const char *playback_state(const Playback *playback, const Runner *runner);
/* Of the way to the tile in hand. */
int playback_cost(const Runner *runner);
