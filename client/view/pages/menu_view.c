#include "client/view/pages/pages.h"

#include "client/view/widgets/dialog.h"
#include "client/view/widgets/journey_map.h"
#include "client/view/widgets/table.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "protocol/room_names.h"

enum {
    PAGE_ROWS = 27,
    FORM_COLUMNS = 58,
    SCORES_COLUMNS = 68,
    TABS_COLUMNS = 46,
    TITLE_COLUMNS = 50,
    LABEL_COLUMN = FIGURE_COLUMNS,
    VALUE_COLUMN = 17
};
enum { FOOT_COLUMNS = 76, FOOT_ROWS = 3, MAX_FOOT_ROWS = 6 };

static void write_field(Pen *pen, const char *label, const Field *field, bool chosen)
{
    pen_print(pen, pen_begin_row(pen, chosen), "%s", label);
    pen_to_column(pen, VALUE_COLUMN);
    if (chosen)
        pen_typing(pen, field->text, pen_columns_left(pen));
    else
        pen_fit(pen, style_plain(INK_BRIGHT), field->text, pen_columns_left(pen));
    pen_down(pen, 1);
}

static void write_option(Pen *pen, const char *label, int help_column, const char *help,
                         bool chosen)
{
    pen_print(pen, pen_begin_row(pen, chosen), "%s", label);
    pen_to_column(pen, help_column);
    pen_print(pen, style_plain(chosen ? INK_BRIGHT : INK_FAINT), "%s\n", help);
}

static void write_note(Pen *pen, int ink, const char *text)
{
    pen_to_column(pen, LABEL_COLUMN);
    pen_print(pen, style_plain(ink), "%s\n", text);
}

/* The function of each page writes its body, and returns the hint for its foot. */
static Hint write_title(Pen *pen, const Menu *menu)
{
    static const char *const rows[][2] = {
        [TITLE_JOURNEY] = {"Journey", JOURNEY_IN_BRIEF},
        [TITLE_DAILY] = {"Daily", "today's rush, the same for all"},
        [TITLE_SOLO] = {"Solo", "any mode, with a bot beside you"},
        [TITLE_HOST] = {"Host", "start a game and invite friends"},
        [TITLE_JOIN] = {"Join", "enter a friend's game"},
        [TITLE_SCORES] = {"Scores", "the best games on this machine"},
        [TITLE_EDIT] = {"Edit a maze", "draw one of your own"},
        [TITLE_SETTINGS] = {"Settings", "keys, sound, graphics, colours"},
    };
    Pen list = pen_in(pen->canvas, rect_centred(pen->area, TITLE_COLUMNS, pen->area.height));
    pen_down(&list, min_int(list.area.height - 1 - menu->row, 0));
    for (int row = 0; row < COUNT_OF(rows); row++)
        write_option(&list, rows[row][0], VALUE_COLUMN, rows[row][1], menu->row == row);
    pen_down(&list, list.area.height > TITLE_ROW_COUNT);
    write_field(&list, "Name", &menu->typed_name, menu->row == TITLE_NAME);
    Pen note = list;
    write_field(&list, "Player 2", &menu->typed_second_name, menu->row == TITLE_SECOND_NAME);
    pen_to_column(&note, VALUE_COLUMN);
    if (!menu->typed_second_name.text[0] && menu->row != TITLE_SECOND_NAME)
        pen_print(&note, style_plain(INK_FAINT), "name one to share this keyboard");
    if (menu->row == TITLE_NAME)
        return hint_make(KEYS_FORM, "Type your name, then {key}", ACTION_ACCEPT);
    if (menu->row == TITLE_SECOND_NAME)
        return hint_make(KEYS_SECOND | KEYS_FORM,
                         "Type who steers with {sets}, or nobody, then {key}", ACTION_UP,
                         ACTION_ACCEPT);
    return hint_make(KEYS_MENU, "{hint}   {hint}   {key} how to play   {hint}", ACTION_NEXT_ROW,
                     ACTION_ACCEPT, ACTION_HELP, ACTION_QUIT);
}

static Hint write_host(Pen *pen, const Menu *menu)
{
    static const char *const rows[][2] = {
        [HOST_ALONE] = {"Just me", "with a bot for a partner"},
        [HOST_NEARBY] = {"Friends on this network", "they find you under Join"},
        [HOST_ANYWHERE] = {"Friends anywhere", "your router opens a port"},
        [HOST_ON_SERVER] = {"On a server", "a private room; no router"},
    };
    static const char *const pair[2] = {"Just us two", "at this keyboard"};
    Phrase question = {"Who is coming?"};
    if (menu->mode == MODE_JOURNEY)
        question = phrase_format("Who is coming to stage %d, %s?", menu->stage,
                                 journey_plan_stage(&menu->journey, menu->stage)->name);
    else if (menu->mode == MODE_DAILY)
        question = (Phrase){"Who is coming to today's rush?"};
    write_note(pen, INK_BRIGHT, question.text);
    pen_down(pen, 1);
    for (int row = menu_first_host_row(menu); row < COUNT_OF(rows); row++) {
        const char *const *words =
            row == HOST_ALONE && menu->typed_second_name.text[0] ? pair : rows[row];
        write_option(pen, words[0], 30, words[1], menu->row == row);
    }
    return hint_make(KEYS_MENU, "{hint}   {hint}   {hint}", ACTION_NEXT_ROW, ACTION_ACCEPT,
                     ACTION_BACK);
}

static void write_nearby(Pen *pen, const NearbyGame *game, bool chosen)
{
    const RoomSummary *room = &game->room;
    pen_fit(pen, pen_begin_row(pen, chosen), room->leader[0] ? room->leader : "nobody", 14);
    pen_to_column(pen, 20);
    pen_print(pen, style_plain(INK_FAINT), "#");
    pen_fit(pen, style_plain(INK_TEXT), room->name, 12);
    pen_to_column(pen, 35);
    pen_print(pen, style_plain(room->players < MAX_PLAYERS ? INK_BRIGHT : INK_ALERT), "%d of %d  ",
              room->players, MAX_PLAYERS);
    pen_print(pen, style_plain(INK_FAINT), "%s\n", game->address.host);
}

/* The access key is not shown. */
static void write_recent(Pen *pen, const Address *address, bool chosen)
{
    pen_fit(pen, pen_begin_row(pen, chosen), address_endpoint(address).text, 36);
    char room[ROOM_SIZE];
    if (!room_name_of_key(address->key, room))
        TEXT_COPY(room, address->room);
    pen_print(pen, style_plain(INK_FAINT), "%s", room[0] ? "  #" : "");
    pen_fit(pen, style_plain(INK_TEXT), room, pen_columns_left(pen));
    pen_down(pen, 1);
}

/* The page of servers has no games nearby. The lists scroll as one, to keep the choice in sight. */
static void write_address_lists(Pen *pen, const JoinPage *page, bool joins)
{
    int rows_above = joins && join_page_recent(page, page->row) ? 2 + (page->nearby_count == 0) : 0;
    pen_down(pen, min_int(pen_rows_left(pen) - 1 - (page->row + rows_above), 0));
    int row = JOIN_FIRST_NEARBY;
    if (joins) {
        write_note(pen, INK_BRIGHT, "On this network");
        if (page->nearby_count == 0)
            write_note(pen, INK_FAINT, "Looking for games...");
        for (; join_page_nearby(page, row); row++)
            write_nearby(pen, join_page_nearby(page, row), row == page->row);
        pen_down(pen, 1);
    }
    if (page->recent.count > 0)
        write_note(pen, INK_BRIGHT, joins ? "Recent" : "Recent servers");
    for (; join_page_recent(page, row); row++)
        write_recent(pen, join_page_recent(page, row), row == page->row);
}

static Hint write_addresses(Pen *pen, const Menu *menu)
{
    const JoinPage *page = &menu->join;
    bool joins = menu->page == PAGE_JOIN;
    write_field(pen, joins ? "Address" : "Server", &page->typed, page->row == JOIN_TYPED);
    pen->canvas->leaves_mouse = page->row == JOIN_TYPED; /* many paste an invite with a click */
    write_note(pen, INK_FAINT,
               joins ? "Paste an invite, or type HOST[:PORT][/ROOM]"
                     : "Paste the invite of a server to open a room on");
    pen_down(pen, 1);
    Pen lists =
        pen_in(pen->canvas, (Rect){pen->area.x, pen->at.y, pen->area.width, pen_rows_left(pen)});
    write_address_lists(&lists, page, joins);
    if (joins && join_page_recent(page, page->row))
        return hint_make(KEYS_FORM, "{hint}   {key} join   {hint}   {hint}", ACTION_NEXT_ROW,
                         ACTION_ACCEPT, ACTION_FORGET, ACTION_BACK);
    const NearbyGame *game = join_page_nearby(page, page->row);
    return hint_make(KEYS_FORM,
                     !joins                      ? "{hint}   {key} open a room   {hint}"
                     : game && game->needs_knock ? "{hint}   {key} knock   {hint}"
                                                 : "{hint}   {key} join   {hint}",
                     ACTION_NEXT_ROW, ACTION_ACCEPT, ACTION_BACK);
}

static void write_room(Pen *pen, const RoomSummary *room, bool chosen)
{
    pen_fit(pen, pen_begin_row(pen, chosen), room->name, 18);
    pen_to_column(pen, 24);
    pen_print(pen, style_plain(room->players < MAX_PLAYERS ? INK_BRIGHT : INK_ALERT), "%d of %d   ",
              room->players, MAX_PLAYERS);
    pen_print(pen, style_plain(INK_TEXT), "%-10s%5d%9d\n", phase_names[room->phase], room->level,
              room->score);
}

static Hint write_rooms(Pen *pen, const Menu *menu)
{
    write_field(pen, "Name", &menu->typed_name, menu->row == ROOMS_NAME);
    if (menu_asks_only_name(menu))
        return hint_make(KEYS_FORM, "{key} join   {key} quit", ACTION_ACCEPT, ACTION_BACK);
    write_option(pen, "Quick play", VALUE_COLUMN, "a seat beside whoever is there",
                 menu->row == ROOMS_QUICK);
    write_field(pen, "Room", &menu->typed_room, menu->row == ROOMS_TYPED);
    pen_down(pen, 1);
    pen_to_column(pen, LABEL_COLUMN);
    if (menu->rooms.count > 0)
        pen_print(pen, style_plain(INK_FAINT), "%-20s%-9s%-10s%5s%9s", "Open rooms", "Players",
                  "Phase", "Level", "Score");
    else if (menu->has_list)
        pen_print(pen, style_plain(INK_FAINT), "No room is open yet. Joining one opens it.");
    pen_down(pen, 1);
    int chosen = menu->row - ROOMS_FIRST_LISTED;
    for (int i = max_int(chosen + 1 - pen_rows_left(pen), 0);
         i < menu->rooms.count && pen_rows_left(pen) > 0; i++)
        write_room(pen, &menu->rooms.rooms[i], i == chosen);
    if (chosen >= 0)
        return hint_make(KEYS_ROOMS, "{hint}   {hint}   {hint}   {hint}   {hint}", ACTION_NEXT_ROW,
                         ACTION_ACCEPT, ACTION_WATCH, ACTION_REFRESH,
                         menu->guest ? ACTION_QUIT : ACTION_BACK);
    return hint_make(KEYS_FORM,
                     menu->guest ? "{hint}   {key} join   {key} quit"
                                 : "{hint}   {key} join   {hint}",
                     ACTION_NEXT_ROW, ACTION_ACCEPT, ACTION_BACK);
}

static Hint write_journey(Pen *pen, const Menu *menu)
{
    journey_map_write(pen, &menu->progress, &menu->journey, menu->stage);
    return hint_make(KEYS_LIST, "{hint}   {key} play   {hint}", ACTION_UP, ACTION_ACCEPT,
                     ACTION_BACK);
}

static void write_tabs(Pen *pen, ModeId chosen)
{
    pen_to_column(pen, (pen->area.width - TABS_COLUMNS) / 2);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        pen_print(pen, mode == chosen ? style_on(INK_DARK, INK_PLAYER) : style_plain(INK_TEXT),
                  " %s ", modes[mode].name);
        pen_print(pen, style_plain(INK_TEXT), " ");
    }
}

static void write_table_heading(Pen *pen, const ScoreEntry *entry)
{
    pen_print(pen, style_bold(INK_BRIGHT), "%s, %s, team of %d", table_score_words(entry).maze,
              difficulty_names[entry->difficulty], entry->team_size);
    if (entry->team_bots > 0)
        pen_print(pen, style_bold(INK_BRIGHT), " with %d bot%s", entry->team_bots,
                  entry->team_bots > 1 ? "s" : "");
    if (entry->lives != DEFAULT_LIVES)
        pen_print(pen, style_bold(INK_BRIGHT), ", lives %d", entry->lives);
}

static void write_score_row(Pen *pen, const ScoreEntry *entry)
{
    ScoreWords words = table_score_words(entry);
    pen_print(pen, style_plain(INK_TEXT), "%4d", entry->rank);
    pen_print(pen, style_bold(entry->rank == 1 ? INK_PLAYER : INK_BRIGHT), "%9d", entry->score);
    pen_print(pen, style_plain(INK_FAINT), "%7d  %-10s  ", entry->level, words.day);
    pen_fit(pen, style_plain(INK_TEXT), words.names, pen_columns_left(pen));
}

static void write_score_book(Pen *pen, const ScoreBook *book)
{
    ScorePage page = score_book_page(book);
    int gap = pen_rows_left(pen) > page.row_count + 4;
    write_tabs(pen, book->mode);
    pen_down(pen, 1 + gap);
    if (page.row_count == 0) {
        pen_centre(pen, style_plain(INK_FAINT), "No %s game has been played on this machine yet.",
                   modes[book->mode].name);
        return;
    }
    write_table_heading(pen, page.rows);
    pen_right(pen, style_plain(INK_FAINT), " table %d of %d", book->page + 1, page.page_count);
    pen_down(pen, 1 + gap);
    pen_print(pen, style_plain(INK_FAINT), "%4s%9s%7s  %-10s  %s", "Rank", "Score",
              modes[book->mode].has_stages ? "Stage" : "Level", "Date", "Team");
    for (int i = 0; i < page.row_count; i++) {
        pen_down(pen, 1);
        write_score_row(pen, &page.rows[i]);
    }
}

static Hint write_scores(Pen *pen, const Menu *menu)
{
    write_score_book(pen, &menu->scores);
    return hint_make(KEYS_LIST, "{key} {key} mode   {key} {key} table   {hint}", ACTION_LEFT,
                     ACTION_RIGHT, ACTION_UP, ACTION_DOWN, ACTION_BACK);
}

/* A long problem takes rows from the body, since its end says what to do. */
static int count_foot_rows(const Menu *menu, int columns)
{
    return clamp_int(pen_count_rows(menu->problem.text, columns) + 1, FOOT_ROWS, MAX_FOOT_ROWS);
}

static void write_foot(Pen *pen, const Menu *menu, Hint keys)
{
    const char *problem = menu->problem.text;
    if (pen_count_rows(problem, pen->area.width) > 1) {
        Pen above_keys = *pen;
        above_keys.area.height--;
        pen_wrap(&above_keys, style_bold(INK_ALERT), problem);
    } else {
        pen_centre(pen, style_bold(problem[0] ? INK_ALERT : INK_KEY), "%s",
                   problem[0]     ? problem
                   : menu->asking ? "Asking the server..."
                                  : menu->news.text);
    }
    pen_down(pen, pen->area.height - 1);
    pen_centre_hint(pen, keys);
}

/* The logo, its line and the parade take only the rows that the body can spare. */
static void write_head(Pen *pen, const Menu *menu, int spare_rows, bool with_parade)
{
    if (spare_rows > LOGO_ROWS) {
        logo_draw(pen->canvas, pen->at.y);
        pen_down(pen, LOGO_ROWS);
        spare_rows -= LOGO_ROWS;
    }
    with_parade &= spare_rows > PARADE_ROWS + 1; /* its figures reach into the row below */
    spare_rows -= with_parade ? PARADE_ROWS + 1 : 0;
    pen_down(pen, spare_rows >= 3);
    if (spare_rows > 0)
        pen_centre(pen, style_plain(INK_TEXT), "pacmates: clear the maze together");
    pen_down(pen, clamp_int(spare_rows, 0, 2));
    if (with_parade) {
        logo_draw_parade(pen->canvas, pen->at.y, menu->pressed_at_ms);
        pen_down(pen, PARADE_ROWS + 1);
    }
}

void menu_view_draw(Canvas *canvas, const Menu *menu)
{
    static const struct {
        Hint (*write)(Pen *, const Menu *);
        int columns, least_rows;
        bool with_parade;
    } pages[] = {
        [PAGE_TITLE] = {write_title, FORM_COLUMNS, TITLE_ROW_COUNT, true},
        [PAGE_HOST] = {write_host, FORM_COLUMNS, TITLE_ROW_COUNT, true},
        [PAGE_JOIN] = {write_addresses, FORM_COLUMNS, 8, false},
        [PAGE_SERVERS] = {write_addresses, FORM_COLUMNS, 8, false},
        [PAGE_ROOMS] = {write_rooms, FORM_COLUMNS, 9, false},
        [PAGE_JOURNEY] = {write_journey, JOURNEY_MAP_COLUMNS, JOURNEY_MAP_ROWS + 1, false},
        [PAGE_SCORES] = {write_scores, SCORES_COLUMNS, 15, false},
    };
    if (dialog_draw_too_small(canvas))
        return;
    if (menu->page == PAGE_SETTINGS) { /* it needs the logo's room too */
        settings_view_draw(canvas, &menu->settings);
        return;
    }
    Pen pen = pen_in(canvas, rect_centred(canvas_bounds(canvas), canvas->width, PAGE_ROWS));
    int foot_rows = count_foot_rows(menu, min_int(canvas->width, FOOT_COLUMNS));
    write_head(&pen, menu, pen.area.height - foot_rows - pages[menu->page].least_rows,
               pages[menu->page].with_parade);
    Rect body = {0, pen.at.y, canvas->width, pen_rows_left(&pen) - foot_rows};
    Pen form = pen_in(canvas, rect_centred(body, pages[menu->page].columns, body.height));
    Hint keys = pages[menu->page].write(&form, menu);
    Rect foot = {0, body.y + body.height, canvas->width, foot_rows};
    pen = pen_in(canvas, rect_centred(foot, FOOT_COLUMNS, foot_rows));
    write_foot(&pen, menu, keys);

    if (menu->dialog == DIALOG_HELP)
        dialog_draw_help(canvas, KEYS_GAME, MODE_TEAMWORK);
    else if (menu->dialog == DIALOG_QUIT)
        dialog_draw_quit(canvas, "Quit pacmates?", NULL, false);
}
