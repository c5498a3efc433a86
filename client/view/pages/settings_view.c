#include "client/view/pages/pages.h"

enum { BOX_COLUMNS = 68, BOX_ROWS = 48, VALUE_COLUMN = 25, FOOT_ROWS = 4, CAST_ROWS = 2 };

/* It shows at once what the graphics and the colours do. */
static void write_cast(Pen *pen)
{
    pen_to_column(pen, FIGURE_COLUMNS);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        pen_player(pen, (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER + seat});
    for (int i = 0; i < FIRST_GHOSTS; i++)
        pen_ghost(pen, (GhostPose){.state = GHOST_WANDER, .dir = DIR_LEFT, .character = i});
    pen_ghost(pen, (GhostPose){.state = GHOST_HUNTED});
}

static void write_value(Pen *pen, const SettingsPage *page, Setting setting)
{
    const Settings *settings = &page->settings;
    bool chosen = page->row == (int)setting;
    Style style = style_plain(INK_BRIGHT);
    if (chosen && page->editing && setting == SETTING_NAME)
        pen_typing(pen, page->typed_name.text, pen_columns_left(pen));
    else if (chosen && page->editing)
        pen_print(pen, style_bold(INK_PLAYER), "Press a key...");
    else if (setting_is_key(setting))
        pen_print(pen, style_bold(INK_KEY), "%s",
                  keymap_name_of_key(key_choices_get(&settings->keys, setting_job(setting))).text);
    else if (setting == SETTING_NAME && !settings->name[0])
        pen_print(pen, style_plain(INK_FAINT), "%s", page->login_name);
    else
        pen_print(pen, style, chosen && setting != SETTING_NAME ? "◄ %s ►" : "%s",
                  settings_get(settings, setting).text);
}

static void write_row(Pen *pen, const SettingsPage *page, int row)
{
    pen_print(pen, pen_begin_row(pen, row == page->row), "%s",
              row == SETTINGS_RESET_ROW ? "Put the usual keys back" : setting_spec(row).label);
    pen_to_column(pen, VALUE_COLUMN);
    if (row != SETTINGS_RESET_ROW)
        write_value(pen, page, row);
}

/* The keys follow a blank line and a heading. The list scrolls to keep the choice in its middle. */
static void write_rows(Pen *pen, const SettingsPage *page)
{
    enum { HEADING_LINES = 2, LINES = SETTINGS_ROW_COUNT + HEADING_LINES };
    Pen margin = *pen;
    int marked = page->row + (page->row >= SETTING_FIRST_KEY ? HEADING_LINES : 0);
    int hidden = pen_scroll(pen, marked, LINES);
    for (int row = 0; row < SETTINGS_ROW_COUNT; row++) {
        if (row == SETTING_FIRST_KEY) {
            pen_down(pen, 1);
            pen_to_column(pen, FIGURE_COLUMNS);
            pen_print(pen, style_bold(INK_BRIGHT), "Keys\n");
        }
        write_row(pen, page, row);
        pen_down(pen, 1);
    }
    pen_right(&margin, style_plain(INK_FAINT), hidden > 0 ? "▲" : "");
    pen_down(&margin, margin.area.height - 1);
    pen_right(&margin, style_plain(INK_FAINT), pen_rows_left(pen) < 0 ? "▼" : "");
}

static void write_remark(Pen *pen, const SettingsPage *page)
{
    if (page->problem.text[0])
        pen_wrap(pen, style_bold(INK_ALERT), page->problem.text);
    else if (page->notice.text[0])
        pen_wrap(pen, style_bold(INK_KEY), page->notice.text);
    else if (page->row < SETTING_FIRST_KEY && page->overrides[page->row])
        pen_print(pen, style_bold(INK_KEY), "In this run, --%s wins.",
                  setting_spec(page->row).name);
    else if (page->row < SETTING_COUNT)
        pen_wrap(pen, style_plain(INK_FAINT), setting_spec(page->row).help);
}

static Hint keys_of(const SettingsPage *page)
{
    if (!page->editing)
        return hint_make(KEYS_LIST, " {hint}   {key} change   {hint} ", ACTION_UP, ACTION_ACCEPT,
                         ACTION_BACK);
    if (page->row == SETTING_NAME)
        return hint_make(KEYS_FORM, " {key} save   {key} cancel ", ACTION_ACCEPT, ACTION_BACK);
    return hint_make(KEYS_FORM, " {key} cancel ", ACTION_BACK);
}

void settings_view_draw(Canvas *canvas, const SettingsPage *page)
{
    Rect area = rect_centred(canvas_bounds(canvas), BOX_COLUMNS, BOX_ROWS);
    Pen pen = pen_in_box(canvas, area, "SETTINGS", INK_KEY);
    Pen edge = pen_on_lower_edge(&pen);
    Rect inside = pen.area;
    write_cast(&pen);
    Rect list = {inside.x, inside.y + CAST_ROWS, inside.width,
                 inside.height - CAST_ROWS - FOOT_ROWS};
    pen = pen_in(canvas, list);
    write_rows(&pen, page);
    pen = pen_in(canvas, (Rect){inside.x, list.y + list.height + 1, inside.width, FOOT_ROWS - 1});
    write_remark(&pen, page);
    pen_centre_hint(&edge, keys_of(page));
}
