#include "client/mazetool/kit/chooser.h"

#include <limits.h>

#include "client/mazetool/kit/viewport.h"
#include "client/model/field.h"
#include "common/base/numbers.h"

enum { LIST_COLUMNS = 21, HINT_ROWS = 2 };

typedef struct {
    Window *window;
    const ChooserSpec *spec;
    int marked; /* -1 once the user has backed out */
    Grid preview;
    Rect list;     /* as of the last frame */
    int first_row; /* in sight */
    bool touched;
} Chooser;

static void mark(Chooser *chooser, int row)
{
    chooser->marked = clamp_int(row, 0, chooser->spec->count - 1);
    grid_free(&chooser->preview);
    chooser->preview = chooser->spec->preview(chooser->spec->self, chooser->marked);
}

static void draw_list(Chooser *chooser, Pen *pen)
{
    const ChooserSpec *spec = chooser->spec;
    int room = clamp_int(pen_rows_left(pen) - HINT_ROWS, 1, spec->count);
    chooser->first_row = clamp_int(chooser->first_row, chooser->marked - room + 1, chooser->marked);
    chooser->list = (Rect){pen->at.x, pen->at.y, LIST_COLUMNS, room};
    for (int row = chooser->first_row; row < min_int(chooser->first_row + room, spec->count);
         row++) {
        bool marked = row == chooser->marked;
        Style style = marked ? style_bold(INK_PLAYER) : style_plain(INK_TEXT);
        pen_print(pen, style, marked ? "► " : "  ");
        pen_fit(pen, style, spec->label(spec->self, row), pen_columns_left(pen));
        if (spec->text && row == 0)
            pen_typing(pen, spec->text, pen_columns_left(pen));
        pen_down(pen, 1);
    }
}

static void draw(void *self, Canvas *canvas)
{
    static const Action hints[] = {ACTION_ACCEPT, ACTION_BACK, ACTION_NONE};
    Chooser *chooser = self;
    const ChooserSpec *spec = chooser->spec;
    Pen pen = pen_in(canvas, (Rect){0, 0, LIST_COLUMNS, canvas->height - 1});
    pen_print(&pen, style_bold(INK_BRIGHT), "%s", spec->title);
    pen_down(&pen, 2);
    draw_list(chooser, &pen);
    pen_down(&pen, 1);
    window_hints(chooser->window, &pen, KEYS_PROMPT, hints);

    const Grid *maze = &chooser->preview;
    Rect area = {LIST_COLUMNS + 1, 0, canvas->width - LIST_COLUMNS - 1, canvas->height - 1};
    pen = pen_in(canvas, maze->tiles ? (Rect){0, area.height, canvas->width, 1}
                                     : (Rect){area.x + 1, 2, area.width - 2, area.height});
    bool complains = spec->complaint && !chooser->touched;
    pen_wrap(&pen, complains ? style_bold(INK_ALERT) : style_plain(INK_TEXT),
             complains ? spec->complaint : spec->advice);
    if (!maze->tiles)
        return;
    Viewport viewport = viewport_in(area, viewport_best_zoom(area, maze, ZOOM_NARROW, ZOOM_SQUARE),
                                    maze, (Point){0, 0});
    viewport_draw_rows(canvas, &viewport, maze);
}

static bool can_accept(const Chooser *chooser)
{
    return chooser->marked > 0 || !chooser->spec->text || chooser->spec->text[0];
}

static bool press(void *self, Key key)
{
    Chooser *chooser = self;
    const ChooserSpec *spec = chooser->spec;
    Action action = keymap_action(KEYS_PROMPT, key);
    chooser->touched = true;
    if (action == ACTION_BACK || (!spec->text && keymap_action(KEYS_EDITOR, key) == ACTION_QUIT)) {
        chooser->marked = -1;
        return true;
    }
    if (action == ACTION_ACCEPT)
        return can_accept(chooser);
    if (action_direction(action) != DIR_NONE) {
        mark(chooser, chooser->marked + direction_dy(action_direction(action)));
    } else if (spec->text) {
        mark(chooser, 0);
        field_edit(spec->text, spec->text_size, key, INT_MAX);
    }
    return false;
}

/* One click shows a row, and a second takes it. */
static bool point(void *self, Mouse mouse)
{
    Chooser *chooser = self;
    if (mouse.action == MOUSE_WHEEL)
        mark(chooser, chooser->marked + direction_dy(mouse.wheel));
    if (mouse.action != MOUSE_PRESS || !rect_contains(chooser->list, mouse.cell))
        return false;
    int row = chooser->first_row + mouse.cell.y - chooser->list.y;
    if (row == chooser->marked)
        return can_accept(chooser);
    mark(chooser, row);
    return false;
}

int chooser_show(Window *window, const ChooserSpec *spec, Grid *preview)
{
    static const Page page = {.draw = draw, .press = press, .point = point};
    Chooser chooser = {.window = window, .spec = spec};
    mark(&chooser, 0);
    int row = window_show(window, &page, &chooser) ? chooser.marked : -1;
    if (preview && row >= 0)
        *preview = chooser.preview;
    else
        grid_free(&chooser.preview);
    return row;
}
