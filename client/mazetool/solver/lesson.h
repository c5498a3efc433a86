/* A lesson plays one search, or a race of all three, on the terminal, a step at a time. */
#pragma once

#include "client/mazetool/kit/viewport.h"
#include "client/mazetool/kit/window.h"
#include "common/maze/maze.h"
#include "common/search/trace.h"

/* A move is what a search's last step did. The last two end the search. */
typedef enum { BEGAN, TOOK, BACKTRACKED, QUEUED, LOWERED, KEPT, FOUND, GAVE_UP } Move;

typedef struct {
    Algorithm algorithm;
    Search *search;
    Move move;
    Point touched; /* The move took, popped or relaxed this tile. */
} Runner;

/* Zero it, and set the first six. The viewer can change the query, the algorithm and `racing`. */
typedef struct {
    const Maze *maze;
    const SearchGraph *graph;
    SearchRules rules;
    SearchQuery query;
    Algorithm algorithm;
    bool racing;

    /* A race uses all three of each. A single search uses the first. */
    Runner runners[ALGORITHM_COUNT];
    Viewport viewports[ALGORITHM_COUNT];
    int64_t followed_at_ms[ALGORITHM_COUNT];

    int step;       /* In a race, a step is one more tile expanded by each search. */
    int steps_back; /* Going back replays the search, so these are saved up and taken together. */
    bool paused, over;
    int steps_per_second;
    int64_t played_to_ms; /* It is NEVER_MS while the lesson stands still. */
    int64_t owed_millisteps;

    Window window;
    Grid drawing; /* It is the maze with nothing drawn over it. */
    int open_tiles;
    bool zoomed; /* The viewer has chosen the zoom. Otherwise it is the largest that fits. */
    Zoom zoom;
    Point *held; /* It points to the start or the goal while the viewer moves that. */
} Lesson;

/* Returns when the viewer leaves, with an exit status from window_close. */
int lesson_run(Lesson *lesson, bool ascii);

/* The rest is for the lesson's own files. The `self` of these two is a Lesson. */
void lesson_draw(void *self, Canvas *canvas);
int64_t lesson_advance(void *self, int64_t now_ms);

/* Starts the searches again, as any change to the first fields demands. */
void lesson_restart(Lesson *lesson);
/* Goes to that step, or to the last if there are fewer. */
void lesson_seek(Lesson *lesson, int step);
Move lesson_move_of(SearchEdge edge);

static inline int lesson_lanes(const Lesson *lesson)
{
    return lesson->racing ? ALGORITHM_COUNT : 1;
}

enum { METHOD_COLUMNS = 34 };

/* These write the numbers and words that explain the last step, down the pen's area. */
void notes_write_figures(Pen *pen, const Lesson *lesson);
void notes_write_scores(Pen *pen, const Lesson *lesson);
void notes_write_legend(Pen *pen, bool with_stack, bool with_queue);
void notes_write_method(Pen *pen, const Runner *runner);
Phrase notes_sentence(const Runner *runner);
/* Returns the columns that the figures need for the longest path of this maze. */
int notes_columns(const Lesson *lesson);
