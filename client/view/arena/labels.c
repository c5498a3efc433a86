#include "client/view/arena/labels.h"

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { MAX_LABEL_COLUMNS = 32, FARTHEST_ROWS = 3 };

void labels_spare(Labels *labels, Rect cells)
{
    if (labels->taken_count < MAX_TAKEN)
        labels->taken[labels->taken_count++] = cells;
}

bool labels_put(Labels *labels, Point at, const char *text, Style style)
{
    Rect window = labels->window;
    int columns = min_int(text_columns(text), MAX_LABEL_COLUMNS);
    Rect cells = {clamp_int(at.x - columns / 2, window.x, window.x + window.width - columns),
                  clamp_int(at.y, window.y, window.y + window.height - 1), columns, 1};
    for (int i = 0; i < labels->taken_count; i++)
        if (rects_meet(labels->taken[i], cells))
            return false;
    /* Two labels that touch would read as one. */
    labels_spare(labels, (Rect){cells.x - 1, cells.y, columns + 2, 1});
    Pen pen = pen_in(labels->canvas, cells);
    pen_fit(&pen, style, text, columns);
    return true;
}

void labels_put_near(Labels *labels, Rect figure, const char *text, Style style)
{
    if (!text[0] || !rects_meet(labels->window, figure))
        return;
    Point middle = {figure.x + figure.width / 2, figure.y + figure.height / 2};
    int half = text_columns(text) / 2, aside = half + figure.width / 2 + 1;
    for (int gap = 0; gap < FARTHEST_ROWS; gap++) {
        int above = figure.y - 1 - gap, below = figure.y + figure.height + gap;
        const Point spots[] = {{middle.x, above},
                               {middle.x, below},
                               {middle.x + aside, middle.y - gap},
                               {middle.x - aside, middle.y - gap},
                               {middle.x + half, above},
                               {middle.x - half, above},
                               {middle.x + half, below},
                               {middle.x - half, below}};
        for (int i = 0; i < COUNT_OF(spots); i++)
            if (labels_put(labels, spots[i], text, style))
                return;
    }
}
