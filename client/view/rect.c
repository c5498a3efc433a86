#include "client/view/rect.h"

#include "common/base/numbers.h"

bool rect_contains(Rect rect, Point at)
{
    return at.x >= rect.x && at.y >= rect.y && at.x < rect.x + rect.width &&
           at.y < rect.y + rect.height;
}

Rect rect_overlap(Rect a, Rect b)
{
    int x = max_int(a.x, b.x);
    int y = max_int(a.y, b.y);
    return (Rect){x, y, max_int(min_int(a.x + a.width, b.x + b.width) - x, 0),
                  max_int(min_int(a.y + a.height, b.y + b.height) - y, 0)};
}

Rect rect_centred(Rect outer, int width, int height)
{
    width = min_int(width, outer.width);
    height = min_int(height, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}
