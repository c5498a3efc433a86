#include "client/view/widgets/pen.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { PHRASE_SIZE = 1024, KEY_NAME_COLUMNS = 7 };

typedef enum { ALIGN_AT_PEN, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

Pen pen_in(Canvas *canvas, Rect area)
{
    return (Pen){canvas, area, {area.x, area.y}};
}

Pen pen_in_box(Canvas *canvas, Rect area, const char *title, int ink)
{
    Style style = style_plain(ink);
    int right = area.x + area.width - 1;
    int bottom = area.y + area.height - 1;
    canvas_fill(canvas, area, u'│', style);
    canvas_fill(canvas, (Rect){area.x + 1, area.y, area.width - 2, area.height}, u'─', style);
    canvas_fill(canvas, (Rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2}, ' ',
                style);
    canvas_put(canvas, (Point){area.x, area.y}, u'╭', style);
    canvas_put(canvas, (Point){right, area.y}, u'╮', style);
    canvas_put(canvas, (Point){area.x, bottom}, u'╰', style);
    canvas_put(canvas, (Point){right, bottom}, u'╯', style);
    if (title[0]) {
        Pen top = pen_in(canvas, area);
        pen_centre(&top, style_bold(ink), " %s ", title);
    }
    return pen_in(canvas, (Rect){area.x + 2, area.y + 1, area.width - 4, area.height - 2});
}

Pen pen_in_dialog(Canvas *canvas, int columns, int rows, const char *title, int ink)
{
    canvas_dim(canvas);
    return pen_in_box(canvas, rect_centred(canvas_bounds(canvas), columns, rows), title, ink);
}

Pen pen_on_lower_edge(const Pen *inside)
{
    Rect area = inside->area;
    return pen_in(inside->canvas, (Rect){area.x - 2, area.y + area.height, area.width + 4, 1});
}

int pen_scroll(Pen *pen, int marked, int rows)
{
    int hidden = clamp_int(marked - pen->area.height / 2, 0, rows - pen->area.height);
    pen_down(pen, -hidden);
    return hidden;
}

void pen_down(Pen *pen, int rows)
{
    pen->at = (Point){pen->area.x, pen->at.y + rows};
}

void pen_to_column(Pen *pen, int column)
{
    pen->at.x = pen->area.x + column;
}

int pen_columns_left(const Pen *pen)
{
    return pen->area.x + pen->area.width - pen->at.x;
}

int pen_rows_left(const Pen *pen)
{
    return pen->area.y + pen->area.height - pen->at.y;
}

/* Returns the column after the text. */
__attribute__((format(printf, 4, 0))) static int
place(const Pen *pen, Alignment alignment, Style style, const char *format, va_list items)
{
    char text[PHRASE_SIZE];
    vsnprintf(text, sizeof text, format, items);
    Point at = pen->at;
    if (alignment != ALIGN_AT_PEN) {
        int spare = max_int(pen->area.width - text_columns(text), 0);
        at.x = pen->area.x + (alignment == ALIGN_CENTRE ? spare / 2 : spare);
    }
    Rect clip = canvas_clip(pen->canvas, pen->area);
    int end = canvas_text(pen->canvas, at, text, style);
    pen->canvas->clip = clip;
    return end;
}

void pen_print(Pen *pen, Style style, const char *format, ...)
{
    va_list items;
    va_start(items, format);
    pen->at.x = place(pen, ALIGN_AT_PEN, style, format, items);
    va_end(items);
    if (strchr(format, '\n'))
        pen_down(pen, 1);
}

void pen_right(const Pen *pen, Style style, const char *format, ...)
{
    va_list items;
    va_start(items, format);
    place(pen, ALIGN_RIGHT, style, format, items);
    va_end(items);
}

void pen_centre(Pen *pen, Style style, const char *format, ...)
{
    va_list items;
    va_start(items, format);
    place(pen, ALIGN_CENTRE, style, format, items);
    va_end(items);
    if (strchr(format, '\n'))
        pen_down(pen, 1);
}

int pen_bytes_within(const char *text, int columns)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        columns -= text_character_columns(text_next(&next));
        if (columns < 0)
            break;
    }
    return (int)(end - text);
}

void pen_fit(Pen *pen, Style style, const char *text, int max_columns)
{
    if (text_columns(text) <= max_columns)
        pen_print(pen, style, "%s", text);
    else
        pen_print(pen, style, "%.*s…", pen_bytes_within(text, max_columns - 1), text);
}

void pen_hint(Pen *pen, Hint hint)
{
    const char *text = hint.text;
    for (bool is_key = false; *text; text += *text != '\0') {
        int length = (int)strcspn(text, KEY_MARK "\n");
        if (length > 0)
            pen_print(pen, is_key ? style_bold(INK_KEY) : style_plain(INK_TEXT), "%.*s", length,
                      text);
        text += length;
        if (*text == '\n')
            pen_down(pen, 1);
        else
            is_key = !is_key;
    }
}

void pen_centre_hint(Pen *pen, Hint hint)
{
    /* A control character, which each KEY_MARK is, takes no column. */
    pen_to_column(pen, max_int(pen->area.width - text_columns(hint.text), 0) / 2);
    pen_hint(pen, hint);
}

void pen_key_list(Pen *pen, KeyContext context)
{
    KeyHint row;
    for (int i = 0; keymap_help_row(context, i, &row); i++) {
        pen_hint(pen, hint_labelled(row.help_keys, KEY_NAME_COLUMNS, row.help));
        pen_down(pen, 1);
    }
}

void pen_typing(Pen *pen, const char *text, int max_columns)
{
    int hidden = text_columns(text) - (max_columns - 1);
    if (hidden > 0)
        text += pen_bytes_within(text, hidden + 1);
    pen_print(pen, style_bold(INK_BRIGHT), "%s", text);
    if (rect_contains(rect_overlap(pen->area, pen->canvas->clip), pen->at))
        pen->canvas->caret = pen->at;
    pen_print(pen, style_bold(INK_KEY), "_"); /* a dark cursor does not show on our black */
}

static Place figure_place(const Pen *pen)
{
    return place_in_text((Point){pen->at.x + 1, pen->at.y});
}

void pen_player(Pen *pen, PlayerPose pose)
{
    if (pen_rows_left(pen) > 0)
        canvas_player(pen->canvas, figure_place(pen), pose);
    pen->at.x += FIGURE_COLUMNS;
}

void pen_ghost(Pen *pen, GhostPose pose)
{
    if (pen_rows_left(pen) > 0)
        canvas_ghost(pen->canvas, figure_place(pen), pose);
    pen->at.x += FIGURE_COLUMNS;
}

void pen_prop(Pen *pen, PropPose pose)
{
    if (pen_rows_left(pen) > 0)
        canvas_prop(pen->canvas, figure_place(pen), pose);
    pen->at.x += FIGURE_COLUMNS;
}

Style pen_begin_row(Pen *pen, bool marked)
{
    if (marked)
        pen_player(pen, (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER});
    pen_to_column(pen, FIGURE_COLUMNS);
    return marked ? style_bold(INK_PLAYER) : style_plain(INK_TEXT);
}

void pen_meter(Pen *pen, int ink, int64_t part, int64_t whole, int columns)
{
    for (int i = 0; i < columns; i++) {
        bool filled = i * whole < part * columns;
        pen_print(pen, style_plain(filled ? ink : INK_FAINT), filled ? "━" : "─");
    }
}

const char *pen_after_row(const char *text, int columns)
{
    int length = pen_bytes_within(text, max_int(columns, 2)); /* any glyph fits in two */
    int word_end = length;
    while (word_end > 0 && text[word_end] != ' ')
        word_end--;
    if (text[length] && word_end > 0)
        length = word_end;
    return text + length + strspn(text + length, " ");
}

int pen_count_rows(const char *text, int columns)
{
    int rows = 0;
    for (; *text; rows++)
        text = pen_after_row(text, columns);
    return rows;
}

const char *pen_row_of(Pen *pen, Style style, const char *text)
{
    const char *rest = pen_after_row(text, pen_columns_left(pen));
    pen_print(pen, style, "%.*s", (int)(rest - text), text);
    return rest;
}

void pen_wrap(Pen *pen, Style style, const char *text)
{
    while (*text) {
        text = pen_row_of(pen, style, text);
        pen_down(pen, 1);
    }
}

void pen_wrap_centred(Pen *pen, Style style, const char *text)
{
    for (const char *rest; *text; text = rest) {
        rest = pen_after_row(text, pen->area.width);
        pen_centre(pen, style, "%.*s\n", (int)(rest - text), text);
    }
}
