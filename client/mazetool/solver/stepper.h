/* A search, or a race of all three, run a step at a time at a set speed. It knows no terminal. */
#pragma once

#include "common/maze/maze.h"
#include "common/search/trace.h"

/* What is on show. The viewer can change the last three. */
typedef struct {
    const Maze *maze;         /* borrowed */
    const SearchGraph *graph; /* borrowed; made from the maze by `rules` */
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
} Stepper;

Stepper stepper_new(Lesson *lesson);
void stepper_free(Stepper *stepper);

/* Call it after a change to the lesson too. */
void stepper_restart(Stepper *stepper);
/* To that step, or to the last if there are fewer. It goes back by starting again. */
void stepper_seek(Stepper *stepper, int step);
/* Takes the steps that fall due in that time, unless it is paused. */
void stepper_pass_time(Stepper *stepper, int elapsed_ms);
void stepper_speed_up(Stepper *stepper);
void stepper_slow_down(Stepper *stepper);

static inline bool stepper_is_running(const Stepper *stepper)
{
    return !stepper->paused && !stepper->over;
}

/* "running", "paused", "found" or "no path". */
const char *stepper_state(const Stepper *stepper, const Runner *runner);
/* Of the way to the tile in hand. */
int stepper_cost(const Runner *runner);
