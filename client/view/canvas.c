#include "client/view/canvas.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { GLYPH_PIXELS = -1 }; /* the cell's ink is its upper pixel, and its paper the lower */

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

void canvas_begin(Canvas *canvas, int width, int height, int64_t now_ms)
{
    if (!canvas->cells || width * height != canvas->width * canvas->height)
        canvas->cells = alloc_resize(canvas->cells, width * height * sizeof(Cell));
    canvas->width = width;
    canvas->height = height;
    canvas->clip = canvas_bounds(canvas);
    canvas->now_ms = now_ms;
    canvas->stale_at_ms = NEVER_MS;
    for (int i = 0; i < width * height; i++)
        canvas->cells[i] = (Cell){.glyph = ' ', .style = style_plain(INK_TEXT)};
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){.look = canvas->look};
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

/* The cell to draw over, or NULL. Half a wide glyph can't be shown, so its other half goes too. */
static Cell *claim(Canvas *canvas, Point at)
{
    if (!rect_contains(canvas->clip, at))
        return NULL;
    Cell *cell = &canvas->cells[at.y * canvas->width + at.x];
    if (cell->glyph == GLYPH_COVERED)
        cell[-1] = (Cell){.glyph = ' ', .style = cell->style};
    else if (at.x + 1 < canvas->width && cell[1].glyph == GLYPH_COVERED)
        cell[1].glyph = ' ';
    return cell;
}

void canvas_put(Canvas *canvas, Point at, int32_t glyph, Style style)
{
    Cell *cell = claim(canvas, at);
    if (cell)
        *cell = (Cell){.glyph = glyph, .style = style};
}

void canvas_fill(Canvas *canvas, Rect area, int32_t glyph, Style style)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_put(canvas, (Point){x, y}, glyph, style);
}

void canvas_dim(Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Style *style = &canvas->cells[i].style;
        *style = style_on(style->ink == INK_DARK ? INK_DARK : INK_SHADOW,
                          style->paper == INK_DARK ? INK_DARK : INK_SHADOW);
    }
}

/* Returns the glyph's cell, or NULL if it does not fit whole. */
static Cell *put_character(Canvas *canvas, Point at, int32_t glyph, int columns, Style style)
{
    canvas_fill(canvas, (Rect){at.x, at.y, columns, 1}, ' ', style);
    if (!rect_contains(canvas->clip, at) ||
        !rect_contains(canvas->clip, (Point){at.x + columns - 1, at.y}))
        return NULL;
    Cell *cell = &canvas->cells[at.y * canvas->width + at.x];
    cell->glyph = glyph;
    if (columns > 1)
        cell[1].glyph = GLYPH_COVERED;
    return cell;
}

int canvas_text(Canvas *canvas, Point at, const char *text, Style style)
{
    Cell *last = NULL;
    int marks = 0;
    while (*text) {
        utf8proc_int32_t glyph;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &glyph);
        if (size < 0) /* a sentence that was cut to fit its buffer */
            break;
        text += size;
        int columns = utf8proc_charwidth(glyph);
        if (columns > 0) {
            last = put_character(canvas, at, glyph, columns, style);
            at.x += columns;
            marks = 0;
        } else if (last && marks < CELL_MARKS && glyph > '~') {
            last->marks[marks++] = glyph;
        }
    }
    return at.x;
}

void canvas_pixel(Canvas *canvas, Point at, int ink)
{
    Cell *cell = at.y < 0 ? NULL : claim(canvas, (Point){at.x, at.y / 2});
    if (!cell)
        return;
    if (cell->glyph != GLYPH_PIXELS)
        *cell = (Cell){.glyph = GLYPH_PIXELS, .style = style_plain(INK_DARK)};
    if (at.y % 2 == 0)
        cell->style.ink = (uint8_t)ink;
    else
        cell->style.paper = (uint8_t)ink;
}

static Cell pixels_as_glyph(int upper, int lower, Look look)
{
    if (upper == INK_DARK && lower == INK_DARK)
        return (Cell){.glyph = ' ', .style = style_plain(INK_TEXT)};
    if (upper == INK_DARK)
        return (Cell){.glyph = u'▄', .style = style_plain(lower)};
    if (lower == INK_DARK)
        return (Cell){.glyph = u'▀', .style = style_plain(upper)};
    if (!look.colour || !look.unicode)
        return (Cell){.glyph = u'█', .style = style_plain(upper)};
    /* Paper fills a cell even where the font's blocks leave a gap. */
    return (Cell){.glyph = upper == lower ? ' ' : u'▄', .style = style_on(lower, upper)};
}

static int32_t as_ascii(int32_t glyph)
{
    /* Each is an ASCII character, then the glyphs that it stands in for. */
    static const uint_least16_t *const stand_ins[] = {
        u"-─╴╶", u"|│╵╷", u"+╭╮╰╯├┤┬┴┼", u".·",  u"o●",  u"#█■", u"\"▀", u",▄",
        u"=━",   u"~…╌",  u"<←◄",        u">→►", u"^↑▲", u"v↓▼", u"*♥",  u"_▌",
    };
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        for (const uint_least16_t *drawn = stand_ins[i] + 1; *drawn; drawn++)
            if (*drawn == glyph)
                return stand_ins[i][0];
    utf8proc_int32_t parts[4]; /* an accented letter keeps its base */
    utf8proc_ssize_t count =
        utf8proc_decompose_char(glyph, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return count > 0 && parts[0] >= ' ' && parts[0] <= '~' ? parts[0] : '?';
}

void canvas_finish(Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Cell *cell = &canvas->cells[i];
        if (cell->glyph == GLYPH_PIXELS)
            *cell = pixels_as_glyph(cell->style.ink, cell->style.paper, canvas->look);
        if (canvas->look.unicode)
            continue;
        memset(cell->marks, 0, sizeof cell->marks);
        if (cell->glyph == GLYPH_COVERED)
            cell->glyph = '?';
        else if (cell->glyph > '~')
            cell->glyph = as_ascii(cell->glyph);
    }
}
