#include "client/view/title.h"

#include "client/view/dialog.h"
#include "client/view/logo.h"
#include "client/view/pen.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { PAGE_ROWS = 22, FORM_COLUMNS = 58, LABEL_COLUMN = 4, VALUE_COLUMN = 13, FOOT_ROWS = 3 };

/* Marks the chosen row with a player, and returns the style for its words. */
static Style begin_row(Pen *pen, bool chosen)
{
    if (chosen)
        pen_player(pen, (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER});
    pen_to_column(pen, LABEL_COLUMN);
    return chosen ? style_bold(INK_PLAYER) : style_plain(INK_TEXT);
}

static void write_field(Pen *pen, const char *label, const Field *field, bool chosen)
{
    pen_print(pen, begin_row(pen, chosen), "%s", label);
    pen_to_column(pen, VALUE_COLUMN);
    if (chosen)
        pen_typing(pen, field->text, pen_columns_left(pen));
    else
        pen_fit(pen, style_plain(INK_BRIGHT), field->text, pen_columns_left(pen));
    pen_down(pen, 1);
}

/* The function of each page writes its body, and returns the hint for its foot. */
static Hint write_title(Pen *pen, const Menu *menu)
{
    static const char *const rows[][2] = {
        [TITLE_SOLO] = {"Solo", "play now, alone or with bots"},
        [TITLE_HOST] = {"Host", "start a game and invite friends"},
        [TITLE_JOIN] = {"Join", "enter a friend's game"},
    };
    Pen list = pen_in(pen->canvas, rect_centred(pen->area, 46, pen->area.height));
    for (int row = 0; row < COUNT_OF(rows); row++) {
        bool chosen = menu->row == row;
        pen_print(&list, begin_row(&list, chosen), "%s", rows[row][0]);
        pen_to_column(&list, VALUE_COLUMN);
        pen_print(&list, style_plain(chosen ? INK_BRIGHT : INK_FAINT), "%s", rows[row][1]);
        pen_down(&list, 1);
    }
    pen_down(&list, 1);
    write_field(&list, "Name", &menu->typed_name, menu->row == TITLE_NAME);
    if (menu->row == TITLE_NAME)
        return hint_make(KEYS_FORM, "Type your name, then {key}", ACTION_ACCEPT);
    return hint_make(KEYS_MENU, "{hint}   {hint}   {key} how to play   {hint}", ACTION_NEXT_ROW,
                     ACTION_ACCEPT, ACTION_HELP, ACTION_QUIT);
}

static Hint write_address(Pen *pen, const Menu *menu)
{
    pen_down(pen, 1);
    write_field(pen, "Address", &menu->typed_address, true);
    pen_down(pen, 1);
    pen_to_column(pen, LABEL_COLUMN);
    pen_print(pen, style_plain(INK_FAINT), "Paste an invite, or type [KEY@]HOST[:PORT][/ROOM]");
    return hint_make(KEYS_FORM, "{key} connect   {hint}", ACTION_ACCEPT, ACTION_BACK);
}

static void write_room(Pen *pen, const RoomSummary *room, bool chosen)
{
    pen_fit(pen, begin_row(pen, chosen), room->name, 18);
    pen_to_column(pen, 24);
    pen_print(pen, style_plain(room->players < MAX_PLAYERS ? INK_BRIGHT : INK_ALERT), "%d of %d   ",
              room->players, MAX_PLAYERS);
    pen_print(pen, style_plain(INK_TEXT), "%-10s%5d%9d", phase_names[room->phase], room->level,
              room->score);
    pen_down(pen, 1);
}

static Hint write_rooms(Pen *pen, const Menu *menu)
{
    write_field(pen, "Name", &menu->typed_name, menu->row == ROOMS_NAME);
    write_field(pen, "Room", &menu->typed_room, menu->row == ROOMS_TYPED);
    pen_down(pen, 1);
    pen_to_column(pen, LABEL_COLUMN);
    if (menu->rooms.count > 0)
        pen_print(pen, style_plain(INK_FAINT), "%-20s%-9s%-10s%5s%9s", "Open rooms", "Players",
                  "Phase", "Level", "Score");
    else if (!menu->asking)
        pen_print(pen, style_plain(INK_FAINT), "No room is open yet. Joining one opens it.");
    pen_down(pen, 1);
    int chosen = menu->row - ROOMS_FIRST_LISTED;
    for (int i = max_int(chosen + 1 - pen_rows_left(pen), 0);
         i < menu->rooms.count && pen_rows_left(pen) > 0; i++)
        write_room(pen, &menu->rooms.rooms[i], i == chosen);
    if (chosen >= 0)
        return hint_make(KEYS_ROOMS, "{hint}   {hint}   {hint}   {hint}", ACTION_NEXT_ROW,
                         ACTION_ACCEPT, ACTION_WATCH, ACTION_REFRESH);
    return hint_make(KEYS_FORM,
                     menu->guest ? "{hint}   {key} join   {key} quit"
                                 : "{hint}   {key} join   {hint}",
                     ACTION_NEXT_ROW, ACTION_ACCEPT, ACTION_BACK);
}

static void write_foot(Pen *pen, const Menu *menu, Hint keys)
{
    const char *problem = menu->problem.text;
    if (pen_count_rows(problem, pen->area.width) > 1) {
        Pen two_rows = *pen;
        two_rows.area.height = FOOT_ROWS - 1;
        pen_wrap(&two_rows, style_bold(INK_ALERT), problem);
    } else {
        pen_centre(pen, style_bold(problem[0] ? INK_ALERT : INK_KEY), "%s",
                   menu->asking ? "Asking the server..." : problem);
    }
    pen_down(pen, FOOT_ROWS - 1);
    pen_centre_hint(pen, keys);
}

void title_draw(Canvas *canvas, const Menu *menu)
{
    if (dialog_draw_too_small(canvas))
        return;
    Rect page = rect_centred(canvas_bounds(canvas), canvas->width, PAGE_ROWS);
    Pen pen = pen_in(canvas, page);
    logo_draw(canvas, page.y);
    pen_down(&pen, LOGO_ROWS + 1);
    pen_centre(&pen, style_plain(INK_TEXT), "pacmates: clear the maze together");
    pen_down(&pen, 2);
    if (menu->page != PAGE_ROOMS && page.height == PAGE_ROWS) {
        logo_draw_parade(canvas, pen.at.y, menu->pressed_at_ms);
        pen_down(&pen, PARADE_ROWS + 2);
    }

    Rect body = {0, pen.at.y, canvas->width, pen_rows_left(&pen) - FOOT_ROWS};
    Pen form = pen_in(canvas, rect_centred(body, FORM_COLUMNS, body.height));
    Hint keys = menu->page == PAGE_TITLE     ? write_title(&form, menu)
                : menu->page == PAGE_ADDRESS ? write_address(&form, menu)
                                             : write_rooms(&form, menu);
    Rect foot = {0, body.y + body.height, canvas->width, FOOT_ROWS};
    pen = pen_in(canvas, rect_centred(foot, 76, FOOT_ROWS));
    write_foot(&pen, menu, keys);

    if (menu->dialog == DIALOG_HELP)
        dialog_draw_help(canvas, KEYS_GAME);
    else if (menu->dialog == DIALOG_QUIT)
        dialog_draw_quit(canvas, "Quit pacmates?", NULL);
}
