/* A rectangle of pixels, cells or tiles. */
#pragma once

#include <stdbool.h>

#include "common/grid/grid.h"

typedef struct {
    int x, y, width, height;
} Rect;

static inline bool rect_contains(Rect rect, Point at)
{
    return at.x >= rect.x && at.y >= rect.y && at.x < rect.x + rect.width &&
           at.y < rect.y + rect.height;
}

static inline bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline bool rects_meet(Rect a, Rect b)
{
    return a.y < b.y + b.height && b.y < a.y + a.height && a.x < b.x + b.width &&
           b.x < a.x + a.width;
}

static inline Rect rect_grown(Rect rect)
{
    return (Rect){rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2};
}

Rect rect_overlap(Rect a, Rect b);
/* The smallest that holds both. `a` may be empty. */
Rect rect_around(Rect a, Rect b);
/* In the middle of `outer`, and no larger than it. */
Rect rect_centred(Rect outer, int width, int height);
/* The cells, of that size in pixels, that a rectangle of pixels touches. */
Rect rect_in_cells(Rect pixels, Point cell);
Rect rect_in_pixels(Rect cells, Point cell);

/* Rounds down, also left of the screen and above it. */
static inline int divide_down(int value, int by)
{
    return (value < 0 ? value - by + 1 : value) / by;
}
