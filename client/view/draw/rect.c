#include "client/view/draw/rect.h"

#include "common/base/numbers.h"

Rect rect_overlap(Rect a, Rect b)
{
    int x = max_int(a.x, b.x);
    int y = max_int(a.y, b.y);
    return (Rect){x, y, max_int(min_int(a.x + a.width, b.x + b.width) - x, 0),
                  max_int(min_int(a.y + a.height, b.y + b.height) - y, 0)};
}

Rect rect_around(Rect a, Rect b)
{
    if (rect_is_empty(a))
        return b;
    int x = min_int(a.x, b.x);
    int y = min_int(a.y, b.y);
    return (Rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                  max_int(a.y + a.height, b.y + b.height) - y};
}

Rect rect_centred(Rect outer, int width, int height)
{
    width = min_int(width, outer.width);
    height = min_int(height, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}

Rect rect_in_cells(Rect pixels, Point cell)
{
    int x = divide_down(pixels.x, cell.x);
    int y = divide_down(pixels.y, cell.y);
    return (Rect){x, y, divide_down(pixels.x + pixels.width - 1, cell.x) + 1 - x,
                  divide_down(pixels.y + pixels.height - 1, cell.y) + 1 - y};
}

Rect rect_in_pixels(Rect cells, Point cell)
{
    return (Rect){cells.x * cell.x, cells.y * cell.y, cells.width * cell.x, cells.height * cell.y};
}
