/* Lays out a lesson: one search with its notes, or the three of a race. */
#pragma once

#include "client/mazetool/kit/window.h"
#include "client/mazetool/solver/search_map.h"

typedef struct {
    Window *window;
    Playback playback;
    MapCamera cameras[ALGORITHM_COUNT];
    bool zoomed; /* by the viewer; otherwise the zoom is what fits */
    Zoom zoom;
    Point *held; /* the lesson's start or goal while it is being moved, or NULL */
} LessonView;

void lesson_view_draw(LessonView *view, Canvas *canvas);
