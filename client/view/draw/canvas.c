#include "client/view/draw/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { FIRST_CAPACITY = 256 };

void canvas_begin(Canvas *canvas, int width, int height, int64_t now_ms)
{
    canvas->width = width;
    canvas->height = height;
    canvas->clip = canvas_bounds(canvas);
    canvas->now_ms = now_ms;
    canvas->stale_at_ms = NEVER_MS;
    canvas->caret = NO_CARET;
    canvas->leaves_mouse = false;
    canvas->item_count = 0;
    buffer_clear(&canvas->texts);
}

void canvas_free(Canvas *canvas)
{
    free(canvas->items);
    buffer_free(&canvas->texts);
    *canvas = (Canvas){.max_scale = canvas->max_scale,
                       .coloured = canvas->coloured,
                       .cell_pixels = canvas->cell_pixels};
}

Rect canvas_bounds(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

Rect canvas_clip(Canvas *canvas, Rect area)
{
    Rect before = canvas->clip;
    canvas->clip = rect_overlap(before, area);
    return before;
}

bool canvas_before(Canvas *canvas, int64_t until_ms)
{
    if (canvas->now_ms >= until_ms)
        return false;
    canvas->stale_at_ms = min_int64(canvas->stale_at_ms, until_ms);
    return true;
}

int canvas_seconds_until(Canvas *canvas, int64_t until_ms)
{
    if (canvas->now_ms >= until_ms)
        return 0;
    int64_t seconds = (until_ms - canvas->now_ms + 999) / 1000;
    canvas_before(canvas, until_ms - (seconds - 1) * 1000);
    return (int)seconds;
}

static void add(Canvas *canvas, DrawItem item)
{
    if (canvas->item_count == canvas->item_capacity) {
        canvas->item_capacity = max_int(2 * canvas->item_capacity, FIRST_CAPACITY);
        canvas->items = alloc_resize(canvas->items, canvas->item_capacity * sizeof item);
    }
    item.clip = canvas->clip;
    canvas->items[canvas->item_count++] = item;
}

void canvas_put(Canvas *canvas, Point at, int32_t glyph, Style style)
{
    canvas_fill(canvas, (Rect){at.x, at.y, 1, 1}, glyph, style);
}

void canvas_fill(Canvas *canvas, Rect area, int32_t glyph, Style style)
{
    if (rect_contains(rect_overlap(area, canvas->clip), canvas->caret))
        canvas->caret = NO_CARET;
    add(canvas, (DrawItem){.kind = DRAW_FILL, .fill = {area, glyph, style}});
}

void canvas_dim(Canvas *canvas)
{
    canvas->caret = NO_CARET;
    add(canvas, (DrawItem){.kind = DRAW_DIM});
}

int canvas_text(Canvas *canvas, Point at, const char *text, Style style)
{
    add(canvas, (DrawItem){.kind = DRAW_TEXT, .text = {at, canvas->texts.length, style}});
    buffer_append(&canvas->texts, text, strlen(text) + 1);
    return at.x + text_columns(text);
}

void canvas_half_block(Canvas *canvas, Point at, int ink)
{
    add(canvas, (DrawItem){.kind = DRAW_HALF_BLOCK, .half_block = {at, ink}});
}

void canvas_maze(Canvas *canvas, Projection projection, MazePose pose)
{
    add(canvas, (DrawItem){.kind = DRAW_MAZE, .place.projection = projection, .maze = pose});
}

void canvas_player(Canvas *canvas, Place place, PlayerPose pose)
{
    add(canvas, (DrawItem){.kind = DRAW_PLAYER, .place = place, .player = pose});
}

void canvas_ghost(Canvas *canvas, Place place, GhostPose pose)
{
    add(canvas, (DrawItem){.kind = DRAW_GHOST, .place = place, .ghost = pose});
}

void canvas_prop(Canvas *canvas, Place place, PropPose pose)
{
    add(canvas, (DrawItem){.kind = DRAW_PROP, .place = place, .prop = pose});
}
