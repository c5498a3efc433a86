#include "client/model/menu.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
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
    menu->choice = CHOICE_LIST_ROOMS;
}

void menu_init(Menu *menu, const char *name, const Address *only_server, int64_t now_ms)
{
    *menu = (Menu){.guest = only_server != NULL, .pressed_at_ms = now_ms};
    TEXT_COPY(menu->typed_name.text, name);
    TEXT_COPY(menu->typed_room.text, DEFAULT_ROOM);
    if (only_server) {
        menu->address = *only_server;
        if (only_server->room[0])
            TEXT_COPY(menu->typed_room.text, only_server->room);
        turn_to(menu, PAGE_ROOMS, ROOMS_NAME);
        ask_for_rooms(menu);
    }
}

void menu_free(Menu *menu)
{
    free(menu->rooms.rooms);
    menu->rooms = (RoomList){0};
}

void menu_take_rooms(Menu *menu, RoomList *rooms)
{
    menu_free(menu);
    menu->rooms = *rooms;
    *rooms = (RoomList){0};
    int first_row = menu->rooms.count > 0 ? ROOMS_FIRST_LISTED : ROOMS_TYPED;
    int last_row = ROOMS_FIRST_LISTED + menu->rooms.count - 1;
    turn_to(menu, PAGE_ROOMS, menu->page == PAGE_ROOMS ? min_int(menu->row, last_row) : first_row);
}

void menu_refuse(Menu *menu, const char *sentence)
{
    TEXT_COPY(menu->problem.text, sentence);
    menu->choice = CHOICE_NONE;
    menu->asking = false;
}

static void choose(Menu *menu, MenuChoice choice)
{
    if (address_accept_name(menu->typed_name.text, menu->name, &menu->problem))
        menu->choice = choice;
}

static void move_row(Menu *menu, Action action, int row_count)
{
    int step = (action == ACTION_NEXT_ROW) - (action == ACTION_PREVIOUS_ROW);
    menu->row = wrap_once(menu->row + step, row_count);
}

static void activate_title_row(Menu *menu)
{
    if (menu->row == TITLE_NAME)
        menu->row = TITLE_SOLO;
    else if (menu->row == TITLE_JOIN)
        turn_to(menu, PAGE_JOIN, 0);
    else if (menu->row == TITLE_HOST)
        turn_to(menu, PAGE_HOST, menu->internet ? HOST_ANYWHERE : HOST_NEARBY);
    else
        choose(menu, CHOICE_SOLO);
}

static void press_on_title(Menu *menu, Key key)
{
    Action action = keymap_action(menu->row == TITLE_NAME ? KEYS_FORM : KEYS_MENU, key);
    if (action == ACTION_ACCEPT) {
        activate_title_row(menu);
    } else if (menu->row == TITLE_NAME) {
        field_press(&menu->typed_name, key, NAME_COLUMNS);
        move_row(menu, action == ACTION_BACK ? ACTION_NEXT_ROW : action, TITLE_ROW_COUNT);
    } else if (action_picked(action) >= 0) {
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
    int pick = action_picked(action);
    if (action == ACTION_ACCEPT || (pick >= 0 && pick < HOST_ROW_COUNT)) {
        menu->row = pick >= 0 ? pick : menu->row;
        menu->internet = menu->row == HOST_ANYWHERE;
        choose(menu, CHOICE_HOST);
    } else if (action == ACTION_BACK) {
        turn_to(menu, PAGE_TITLE, TITLE_HOST);
    } else if (action == ACTION_QUIT) {
        menu->dialog = DIALOG_QUIT;
    } else {
        move_row(menu, action, HOST_ROW_COUNT);
    }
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
        if (menu->address.room[0])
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
    if (address_accept_room(room, menu->address.room, &menu->problem))
        choose(menu, choice);
}

static void press_on_rooms(Menu *menu, Key key)
{
    Action action = keymap_action(menu->row < ROOMS_FIRST_LISTED ? KEYS_FORM : KEYS_ROOMS, key);
    if (action == ACTION_ACCEPT)
        choose_room(menu, CHOICE_JOIN);
    else if (action == ACTION_BACK && !menu->guest)
        turn_to(menu, PAGE_JOIN, 0);
    else if (action == ACTION_PREVIOUS_ROW || action == ACTION_NEXT_ROW)
        move_row(menu, action, ROOMS_FIRST_LISTED + menu->rooms.count);
    else if (action == ACTION_BACK || action == ACTION_QUIT)
        menu->dialog = DIALOG_QUIT;
    else if (menu->row == ROOMS_NAME)
        field_press(&menu->typed_name, key, NAME_COLUMNS);
    else if (menu->row == ROOMS_TYPED)
        field_press(&menu->typed_room, key, ROOM_COLUMNS);
    else if (action == ACTION_WATCH)
        choose_room(menu, CHOICE_WATCH);
    else if (action == ACTION_REFRESH && !menu->asking)
        ask_for_rooms(menu);
}

void menu_press(Menu *menu, Key key, int64_t now_ms)
{
    if (menu->choice > CHOICE_LIST_ROOMS && key != PRESS_INTERRUPT)
        return;
    menu->pressed_at_ms = now_ms;
    menu->problem.text[0] = '\0';
    if (key == PRESS_INTERRUPT)
        menu->choice = CHOICE_QUIT;
    else if (menu->dialog != DIALOG_NONE)
        menu->choice = dialog_press(&menu->dialog, key) ? CHOICE_QUIT : menu->choice;
    else if (menu->page == PAGE_TITLE)
        press_on_title(menu, key);
    else if (menu->page == PAGE_HOST)
        press_on_host(menu, key);
    else if (menu->page == PAGE_JOIN)
        press_on_join(menu, key);
    else
        press_on_rooms(menu, key);
}

bool menu_read_guest_line(const char *line, char room[ROOM_SIZE], char name[NAME_SIZE],
                          Problem *problem)
{
    line += strspn(line, " ");
    size_t room_length = strcspn(line, " ");
    const char *rest = line + room_length + strspn(line + room_length, " ");
    char *word = alloc_checked(strndup(line, room_length));
    bool read = (!word[0] || address_accept_room(word, room, problem)) &&
                (!rest[0] || address_accept_name(rest, name, problem));
    free(word);
    return read;
}
