/* The command line and the menu. */
#include <stdio.h>
#include <string.h>

#include "client/app/core/options.h"
#include "client/model/address/address_finder.h"
#include "client/view/pages/pages.h"
#include "client/view/widgets/table.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/problem.h"
#include "common/base/rng.h"
#include "tests/unit/client_rig.h"

/* Returns the flags that `command`'s server would get, or the problem. */
static const char *outcome(const char *line, Command command, Problem *result)
{
    char text[256];
    char *words[32];
    int count = 0;
    snprintf(text, sizeof text, "pacmates %s", line);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    words[count] = NULL;
    ClientOptions options;
    if (client_options_parse(count, words, &options, result) != OPTIONS_RUN)
        return result->text;
    const char *flags[MAX_SERVER_FLAGS];
    client_options_for_server(&options, command, flags);
    char *end = result->text;
    for (int i = 0; flags[i]; i++)
        end += sprintf(end, "%s%s", i ? " " : "", flags[i]);
    return result->text;
}

TEST(each_server_gets_its_own_flags)
{
    Problem result;
    assert_string_equal(outcome("host", COMMAND_HOST, &result),
                        "--attached --announce --listen any");
    const char *all =
        "--key-file k --maze m --legend wall=X --seed 1 --lives 2 --data d --internet --listen a "
        "--port 3 --public";
    assert_string_equal(outcome(all, COMMAND_HOST, &result) + strlen("--attached --announce "),
                        all);
    assert_string_equal(outcome(all, COMMAND_SOLO, &result),
                        "--attached --private --port 0 --maze m --legend wall=X --seed 1 "
                        "--lives 2 --data d");
}

TEST(wrong_calls_are_explained)
{
    static const char *const cases[][2] = {
        {"solo --lives 100", "--lives takes a number from 1 to 99, not \"100\"."},
        {"host --legend wall=X", "--legend describes a file, so it needs --maze FILE."},
        {"solo --mode fast", "--mode takes classic, journey, rush, daily or teamwork."},
        {"host --mode rush --maze m", "--maze goes with classic or teamwork; rush has its own."},
        {"solo --mode daily --stage 2", "--stage is for the journey, and daily has no stages."},
        {"watch h --with bob", "--with does not go with watch."},
        {"solo --public", "--public does not go with solo."},
        {"solo --name", "--name needs a value."},
        {"solo -zz", "There is no option -z."},
        {"join ssh -p 7226 k@h", SSH_LINE_MISTAKE},
        {"host --on ssh -p 7226 k@h", SSH_LINE_MISTAKE},
        {"solo extra", "Too many arguments for solo."},
        {"replay", "replay needs a FILE."},
        {"watch h --maze m", "--maze does not go with watch."},
        {"--name \a", "The name must be printable UTF-8 text."},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(outcome(cases[i][0], COMMAND_SOLO, &(Problem){0}), cases[i][1]);
}

static void type(Menu *menu, const char *keys)
{
    for (; *keys; keys++)
        menu_press(menu, *keys, 0);
}

TEST(help_opens_on_each_page_that_takes_no_text)
{
    static const char *const ways[] = {"?", "\n?", "\n\n?", "2?", "4?"};
    Menu menu;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        menu_init(&menu, "ann", NULL, 0);
        type(&menu, ways[i]);
        assert_int_equal(menu.dialog, DIALOG_HELP);
    }
}

TEST(an_ssh_line_under_join_is_named_unless_the_invite_comes_with_it)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "5ssh -p 7227 k@10.0.0.1\n");
    assert_string_equal(menu.problem.text, SSH_LINE_MISTAKE);
    type(&menu, " pacmates join k@10.0.0.1:7227+abcdefghij234567klmn\n");
    assert_string_equal(menu.problem.text, "");
    assert_int_equal(menu.address.port, 7227);
}

RIG_TEST(the_room_list_scrolls_to_the_choice)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "5host\n");
    assert_int_equal(menu.choice, CHOICE_LIST_ROOMS);
    menu.choice = CHOICE_NONE;
    RoomList list = {40, 40, alloc_zeroed(40, sizeof(RoomSummary))};
    for (int i = 0; i < list.count; i++)
        snprintf(list.rooms[i].name, ROOM_SIZE, "room%d", i);
    menu_take_rooms(&menu, &list);
    assert_int_equal(menu.row, ROOMS_QUICK);
    while (menu.row < ROOMS_FIRST_LISTED + 30)
        menu_press(&menu, PRESS_DOWN, 0);
    canvas_begin(&rig->canvas, 80, 24, 0);
    menu_view_draw(&rig->canvas, &menu);
    assert_contains(rig_canvas_text(rig), "◕  room30");
    type(&menu, "w");
    assert_int_equal(menu.choice, CHOICE_WATCH);
    assert_string_equal(menu.address.room, "room30");
    menu_free(&menu);
}

RIG_TEST(the_menu_leads_with_the_journey_and_the_daily_alone_or_with_friends)
{
    static const struct {
        const char *keys;
        MenuChoice choice;
        ModeId mode;
    } cases[] = {{"\n\n\n", CHOICE_SOLO, MODE_JOURNEY}, {"\n\nj\n", CHOICE_HOST, MODE_JOURNEY},
                 {"j\n\n", CHOICE_SOLO, MODE_DAILY},    {"23", CHOICE_HOST, MODE_DAILY},
                 {"3", CHOICE_SOLO, MODE_COUNT},        {"41", CHOICE_HOST, MODE_COUNT},
                 {"4jjj\n", CHOICE_HOST, MODE_COUNT}};
    Menu menu;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        menu_init(&menu, "ann", NULL, 0);
        type(&menu, cases[i].keys);
        assert_int_equal(menu.choice, cases[i].choice);
        assert_int_equal(menu.mode, cases[i].mode);
    }
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "\n");
    for (menu.stage = 1; menu.stage <= JOURNEY_STAGES; menu.stage++) {
        canvas_begin(&rig->canvas, 80, 24, 0);
        menu_view_draw(&rig->canvas, &menu);
        const char *screen = rig_canvas_text(rig);
        assert_int_equal(rig_count(screen, "…"), 0);
        assert_contains(screen, journey_stage(menu.stage)->lesson);
        assert_contains(screen, "under par");
        for (int world = 0; world < JOURNEY_WORLDS; world++)
            assert_contains(screen, journey_worlds[world]);
    }
}

TEST(a_blank_name_starts_nothing)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    menu_press(&menu, PRESS_UP, 0);
    menu_press(&menu, PRESS_UP, 0);
    type(&menu, "\b\b\b\b\n3");
    assert_int_equal(menu.choice, CHOICE_NONE);
    assert_string_equal(menu.problem.text, "The name is blank.");
}

TEST(no_keys_take_a_guest_to_another_server)
{
    static const Key keys[] = {PRESS_ESCAPE, PRESS_ENTER, PRESS_UP, PRESS_DOWN,
                               PRESS_TAB,    PRESS_OTHER, '1',      '2',
                               '3',          '@',         '/',      'w',
                               'r',          'q',         'y',      PRESS_ERASE_LINE};
    Menu menu;
    Rng rng = {1};
    menu_init(&menu, "guest", &(Address){"", "only", 9, "", "", ""}, 0);
    for (int i = 0; i < 20000; i++) {
        menu.choice = CHOICE_NONE;
        menu_press(&menu, keys[rng_below(&rng, COUNT_OF(keys))], 0);
        assert_true(menu.choice != CHOICE_SOLO && menu.choice != CHOICE_HOST);
        assert_int_equal(menu.page, PAGE_ROOMS);
        assert_string_equal(menu.address.host, "only");
    }
}

TEST(tables_line_up_wide_names)
{
    RoomSummary rooms[] = {{.name = "한글방", .players = 1}, {.name = "den", .players = 2}};
    Buffer text = {0};
    table_write(&(ServerMessage){.type = SERVER_ROOMS, .rooms = {5, 2, rooms}}, &text);
    assert_contains(text.bytes, "\n한글방      1/4");
    assert_contains(text.bytes, "\nden         2/4");
    assert_contains(text.bytes, "and 3 more");
    buffer_free(&text);
}

TEST(the_router_is_asked_only_when_the_host_chooses_so)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "4");
    assert_int_equal(menu.choice, CHOICE_NONE);
    type(&menu, "j\n");
    assert_true(menu.choice == CHOICE_HOST && menu.internet);
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "4\n");
    assert_true(menu.choice == CHOICE_HOST && !menu.internet);
}

static const NearbyGame nearby[] = {
    {{"", "10.0.0.2", 7226, "den", "a", ""},
     {.name = "den", .leader = "cy", .players = 1},
     true,
     0},
    {{"", "10.0.0.3", 7226, "den", "b", ""},
     {.name = "den", .leader = "di", .players = 2},
     true,
     0},
};

static const char *picture_of(ClientRig *rig, const Menu *menu, int columns, int rows)
{
    canvas_begin(&rig->canvas, columns, rows, 0);
    menu_view_draw(&rig->canvas, menu);
    return rig_canvas_text(rig);
}

RIG_TEST(a_list_of_rooms_that_was_refused_is_not_shown_as_empty)
{
    Menu menu;
    menu_init(&menu, "ann", &(Address){.host = "club"}, 0);
    menu_refuse(&menu, "It was refused.");
    assert_contains(picture_of(rig, &menu, 80, 24), "It was refused.");
    assert_contains(rig->text.bytes, "Quick play");
    assert_lacks(rig->text.bytes, "No room is open");
    menu_take_rooms(&menu, &(RoomList){0});
    assert_contains(picture_of(rig, &menu, 80, 24), "No room is open");
}

RIG_TEST(the_choice_follows_its_game_and_never_slips_to_another)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "5");
    join_page_take_nearby(&menu.join, &nearby[1], 1);
    join_page_take_nearby(&menu.join, nearby, 2);
    assert_contains(picture_of(rig, &menu, 80, 24), "◕  di");
    assert_contains(rig->text.bytes, "Enter knock");
    type(&menu, "\n");
    assert_true(menu.choice == CHOICE_JOIN && menu.announced);
    assert_string_equal(menu.address.pin, "b");

    menu_refuse(&menu, "No.");
    join_page_take_nearby(&menu.join, nearby, 1);
    join_page_take_nearby(&menu.join, nearby, 1);
    type(&menu, "\n");
    assert_int_equal(menu.choice, CHOICE_NONE);
    type(&menu, "\tk@box/den\n");
    assert_true(menu.choice == CHOICE_JOIN && !menu.announced);
    assert_string_equal(menu.address.host, "box");
}

RIG_TEST(the_join_page_scrolls_to_any_row_at_the_least_size)
{
    AddressList recent = {0};
    for (int port = 1; port <= MAX_LISTED_ADDRESSES; port++)
        address_list_add(&recent, &(Address){"sesame", "box", port, "den", "", ""});
    for (int games = 0; games <= COUNT_OF(nearby); games++) {
        Menu menu;
        menu_init(&menu, "ann", NULL, 0);
        type(&menu, "5\b");
        join_page_open(&menu.join, &recent);
        type(&menu, "\b");
        join_page_take_nearby(&menu.join, nearby, games);
        for (int row = 1; row <= games + recent.count; row++) {
            type(&menu, "\t");
            assert_contains(picture_of(rig, &menu, 60, 18), row > games ? "◕  box:" : "◕  ");
            assert_lacks(rig->text.bytes, "sesame");
        }
    }
}

TEST(a_paste_that_overflows_the_field_is_refused)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "5");
    for (size_t i = 0; i < sizeof(Field) - strlen("k@box/de") - 1; i++)
        type(&menu, " ");
    type(&menu, "k@box/den\n");
    assert_contains(menu.problem.text, "too long");
}
