#include "client/model/menus/menu.h"

#include <stdlib.h>
#include <string.h>

#include "client/model/address/address_finder.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

static void turn_to(Menu *menu, MenuPage page, int row)
{
    menu->page = page;
    menu->row = row;
    menu->asking = false;
}

static void ask_for_rooms(Menu *menu)
{
    menu->asking = true;
    menu->has_list = false;
    menu->choice = CHOICE_LIST_ROOMS;
}

static void choose(Menu *menu, MenuChoice choice)
{
    const char *second = menu->typed_second_name.text;
    menu->second_name[0] = '\0';
    if (address_accept_name(menu->typed_name.text, menu->name, &menu->problem) &&
        (!second[strspn(second, " ")] ||
         address_accept_name(second, menu->second_name, &menu->problem)))
        menu->choice = choice;
}

void menu_init(Menu *menu, const char *name, const Address *only_server, int64_t now_ms)
{
    *menu = (Menu){.guest = only_server != NULL, .mode = MODE_COUNT, .pressed_at_ms = now_ms};
    journey_plan_fill(&menu->journey);
    TEXT_COPY(menu->typed_name.text, name);
    if (only_server) {
        menu->address = *only_server;
        TEXT_COPY(menu->typed_room.text, only_server->room);
        turn_to(menu, PAGE_ROOMS, ROOMS_NAME);
        if (!menu_asks_only_name(menu))
            ask_for_rooms(menu);
    }
}

void menu_free(Menu *menu)
{
    free(menu->rooms.rooms);
    menu->rooms = (RoomList){0};
    score_book_free(&menu->scores);
}

void menu_take_rooms(Menu *menu, RoomList *rooms)
{
    free(menu->rooms.rooms);
    menu->rooms = *rooms;
    *rooms = (RoomList){0};
    menu->has_list = true;
    if (menu->page == PAGE_JOIN && menu->address.room_text[0]) {
        menu->asking = false;
        if (address_room_settle(&menu->address, &menu->rooms, &menu->problem))
            choose(menu, CHOICE_JOIN);
        return;
    }
    int last_row = ROOMS_FIRST_LISTED + menu->rooms.count - 1;
    turn_to(menu, PAGE_ROOMS,
            menu->page == PAGE_ROOMS ? min_int(menu->row, last_row) : ROOMS_QUICK);
}

void menu_take_scores(Menu *menu, ScoreList *scores)
{
    score_book_take(&menu->scores, scores);
    menu->choice = CHOICE_NONE;
    turn_to(menu, PAGE_SCORES, 0);
}

static void leave_host_page(Menu *menu)
{
    if (menu->mode == MODE_JOURNEY)
        turn_to(menu, PAGE_JOURNEY, 0);
    else
        turn_to(menu, PAGE_TITLE, menu->mode == MODE_DAILY ? TITLE_DAILY : TITLE_HOST);
}

void menu_return(Menu *menu, const char *news)
{
    TEXT_COPY(menu->news.text, news);
    menu->choice = CHOICE_NONE;
    menu->join.typed = (Field){""}; /* an invite has its key in it */
    if (menu->page == PAGE_HOST || menu->page == PAGE_SERVERS)
        leave_host_page(menu);
    else if (menu->page == PAGE_JOIN)
        turn_to(menu, PAGE_TITLE, TITLE_JOIN);
    else if (menu->page == PAGE_ROOMS)
        ask_for_rooms(menu);
    menu->stage = progress_next_stage(&menu->progress, &menu->journey);
}

void menu_show_rooms(Menu *menu)
{
    menu->news.text[0] = menu->typed_room.text[0] = '\0';
    if (menu->page != PAGE_ROOMS)
        menu->rooms.count = 0; /* they may be another server's */
    turn_to(menu, PAGE_ROOMS, ROOMS_QUICK);
    ask_for_rooms(menu);
}

void menu_offer_server(Menu *menu)
{
    TEXT_COPY(menu->news.text, "Your router opened no port. A room on a server needs none.");
    turn_to(menu, PAGE_HOST, HOST_ON_SERVER);
}

void menu_refuse(Menu *menu, const char *sentence)
{
    TEXT_COPY(menu->problem.text, sentence);
    menu->choice = CHOICE_NONE;
    menu->asking = false;
}

static void move_row(Menu *menu, Action action, int row_count)
{
    int step = (action == ACTION_NEXT_ROW) - (action == ACTION_PREVIOUS_ROW);
    menu->row = wrap_once(menu->row + step, row_count);
}

static void activate_title_row(Menu *menu)
{
    menu->mode = MODE_COUNT;
    switch (menu->row) {
    case TITLE_DAILY:
        menu->mode = MODE_DAILY;
        turn_to(menu, PAGE_HOST, HOST_ALONE);
        break;
    case TITLE_SOLO:
        choose(menu, CHOICE_SOLO);
        break;
    case TITLE_HOST:
        turn_to(menu, PAGE_HOST, menu->internet ? HOST_ANYWHERE : HOST_NEARBY);
        break;
    case TITLE_JOIN:
        turn_to(menu, PAGE_JOIN, 0);
        break;
    case TITLE_JOURNEY:
        menu->mode = MODE_JOURNEY;
        menu->stage = progress_next_stage(&menu->progress, &menu->journey);
        turn_to(menu, PAGE_JOURNEY, 0);
        break;
    case TITLE_SCORES:
        menu->choice = CHOICE_SCORES;
        break;
    case TITLE_EDIT:
        menu->choice = CHOICE_EDIT;
        break;
    case TITLE_SETTINGS:
        menu->settings.row = 0;
        turn_to(menu, PAGE_SETTINGS, 0);
        break;
    default:
        menu->row = TITLE_JOURNEY;
        break;
    }
}

static void press_on_title(Menu *menu, Key key)
{
    bool typing = menu->row >= TITLE_NAME;
    Action action = keymap_action(typing ? KEYS_FORM : KEYS_MENU, key);
    if (action == ACTION_ACCEPT || (typing && action == ACTION_BACK)) {
        activate_title_row(menu);
    } else if (typing) {
        field_press(menu->row == TITLE_NAME ? &menu->typed_name : &menu->typed_second_name, key,
                    NAME_COLUMNS);
        move_row(menu, action, TITLE_ROW_COUNT);
    } else if (action_picked(action) >= 0 && action_picked(action) < TITLE_NAME) {
        menu->row = action_picked(action);
        activate_title_row(menu);
    } else if (action == ACTION_HELP) {
        menu->dialog = DIALOG_HELP;
    } else if (action == ACTION_QUIT || action == ACTION_BACK) {
        menu->dialog = DIALOG_QUIT;
    } else {
        move_row(menu, action, TITLE_ROW_COUNT);
    }
}

static void press_on_host(Menu *menu, Key key)
{
    Action action = keymap_action(KEYS_MENU, key);
    int first = menu_first_host_row(menu);
    int pick = action_picked(action);
    if (action == ACTION_ACCEPT || (pick >= 0 && first + pick < HOST_ROW_COUNT)) {
        menu->row = pick >= 0 ? first + pick : menu->row;
        menu->internet = menu->row == HOST_ANYWHERE;
        if (menu->row == HOST_ON_SERVER)
            turn_to(menu, PAGE_SERVERS, 0);
        else
            choose(menu, menu->row == HOST_ALONE ? CHOICE_SOLO : CHOICE_HOST);
    } else if (action == ACTION_BACK) {
        leave_host_page(menu);
    } else if (action == ACTION_QUIT || action == ACTION_HELP) {
        menu->dialog = action == ACTION_QUIT ? DIALOG_QUIT : DIALOG_HELP;
    } else {
        menu->row -= first;
        move_row(menu, action, HOST_ROW_COUNT - first);
        menu->row += first;
    }
}

static void press_on_servers(Menu *menu, Key key)
{
    Action action = keymap_action(KEYS_FORM, key);
    menu->announced = false;
    if (action == ACTION_BACK)
        turn_to(menu, PAGE_HOST, HOST_ON_SERVER);
    else if (action == ACTION_ACCEPT &&
             join_page_choice(&menu->join, &menu->address, &menu->problem))
        choose(menu, CHOICE_HOST_ON);
    else if (action != ACTION_ACCEPT && action != ACTION_FORGET)
        join_page_press(&menu->join, key);
}

static void press_on_join(Menu *menu, Key key)
{
    Action action = keymap_action(KEYS_FORM, key);
    if (action == ACTION_BACK) {
        turn_to(menu, PAGE_TITLE, TITLE_JOIN);
    } else if (action != ACTION_ACCEPT) {
        menu->asking = false;
        join_page_press(&menu->join, key);
    } else if (!menu->asking && join_page_choice(&menu->join, &menu->address, &menu->problem)) {
        menu->announced = join_page_nearby(&menu->join, menu->join.row) != NULL;
        if (address_is_private(&menu->address) ||
            (menu->address.room[0] && !menu->address.room_text[0]))
            choose(menu, CHOICE_JOIN);
        else
            ask_for_rooms(menu);
    }
}

static void choose_room(Menu *menu, MenuChoice choice)
{
    const char *room = menu->row >= ROOMS_FIRST_LISTED
                           ? menu->rooms.rooms[menu->row - ROOMS_FIRST_LISTED].name
                           : menu->typed_room.text;
    bool quick = menu->row == ROOMS_QUICK || (menu->row == ROOMS_NAME && !room[0]);
    menu->address.room[0] = '\0';
    if (quick || address_accept_room(room, menu->address.room, &menu->problem))
        choose(menu, choice);
}

static void type_room(Menu *menu, Key key)
{
    if (key_is_character(key))
        menu->row = ROOMS_TYPED;
    field_press(&menu->typed_room, key, ROOM_COLUMNS);
}

static void press_on_rooms(Menu *menu, Key key)
{
    Action action = keymap_action(menu->row < ROOMS_FIRST_LISTED ? KEYS_FORM : KEYS_ROOMS, key);
    if (action == ACTION_ACCEPT)
        choose_room(menu, CHOICE_JOIN);
    else if (action == ACTION_BACK && !menu->guest)
        turn_to(menu, PAGE_JOIN, 0);
    else if (action == ACTION_PREVIOUS_ROW || action == ACTION_NEXT_ROW)
        move_row(menu, action,
                 menu_asks_only_name(menu) ? 1 : ROOMS_FIRST_LISTED + menu->rooms.count);
    else if (action == ACTION_BACK || action == ACTION_QUIT)
        menu->dialog = DIALOG_QUIT;
    else if (menu->row == ROOMS_NAME)
        field_press(&menu->typed_name, key, NAME_COLUMNS);
    else if (menu->row < ROOMS_FIRST_LISTED)
        type_room(menu, key);
    else if (action == ACTION_WATCH)
        choose_room(menu, CHOICE_WATCH);
    else if (action == ACTION_REFRESH && !menu->asking)
        ask_for_rooms(menu);
}

static void press_on_map_or_scores(Menu *menu, Key key)
{
    bool on_map = menu->page == PAGE_JOURNEY;
    Action action = keymap_action(KEYS_LIST, key);
    if (action == ACTION_QUIT)
        menu->dialog = DIALOG_QUIT;
    else if (keymap_action(KEYS_MENU, key) == ACTION_HELP)
        menu->dialog = DIALOG_HELP;
    else if (action == ACTION_ACCEPT && on_map)
        turn_to(menu, PAGE_HOST, HOST_ALONE);
    else if (action == ACTION_BACK || action == ACTION_ACCEPT)
        turn_to(menu, PAGE_TITLE, on_map ? TITLE_JOURNEY : TITLE_SCORES);
    else if (on_map)
        menu->stage = progress_step_on_map(&menu->progress, &menu->journey, menu->stage, action);
    else
        score_book_turn(&menu->scores, action);
}

static void press_on_settings(Menu *menu, Key key)
{
    if (!settings_page_press(&menu->settings, key))
        turn_to(menu, PAGE_TITLE, TITLE_SETTINGS);
}

void menu_press(Menu *menu, Key key, int64_t now_ms)
{
    static void (*const pages[])(Menu *, Key) = {
        [PAGE_TITLE] = press_on_title,          [PAGE_HOST] = press_on_host,
        [PAGE_SERVERS] = press_on_servers,      [PAGE_JOIN] = press_on_join,
        [PAGE_ROOMS] = press_on_rooms,          [PAGE_JOURNEY] = press_on_map_or_scores,
        [PAGE_SCORES] = press_on_map_or_scores, [PAGE_SETTINGS] = press_on_settings,
    };
    if (menu->choice > CHOICE_LIST_ROOMS && key != PRESS_INTERRUPT)
        return;
    menu->pressed_at_ms = now_ms;
    menu->problem.text[0] = menu->news.text[0] = '\0';
    if (key == PRESS_INTERRUPT)
        menu->choice = CHOICE_QUIT;
    else if (menu->dialog != DIALOG_NONE)
        menu->choice = dialog_press(&menu->dialog, key) ? CHOICE_QUIT : menu->choice;
    else
        pages[menu->page](menu, key);
}
