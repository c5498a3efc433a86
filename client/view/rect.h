/* A rectangle of cells or of tiles. */
#pragma once

#include <stdbool.h>

#include "common/grid/grid.h"

typedef struct {
    int x, y, width, height;
} Rect;

bool rect_contains(Rect rect, Point at);
Rect rect_overlap(Rect a, Rect b);
/* In the middle of `outer`, and no larger than it. */
Rect rect_centred(Rect outer, int width, int height);
