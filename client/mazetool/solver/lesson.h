/* A lesson plays a search on the terminal, a step at a time. */
#pragma once

#include "client/mazetool/kit/window.h"
#include "client/mazetool/solver/search_map.h"

typedef struct {
    Window *window;
    Stepper stepper;
    MapCamera cameras[ALGORITHM_COUNT];
    bool zoomed; /* by the viewer; otherwise the zoom is what fits */
    Zoom zoom;
    Point *held; /* the lesson's start or goal while it is being moved, or NULL */
} LessonView;

void lesson_view_draw(LessonView *view, Canvas *canvas);

/* Returns when the user leaves, with the terminal as it was found and the lesson as they left it.
 * Gives an exit status, as window_close does, and prints its own errors. */
int lesson_run(Lesson *lesson, bool ascii);
