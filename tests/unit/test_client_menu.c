/* Addresses, the command line and the menu. */
#include <stdio.h>
#include <string.h>

#include "client/app/options.h"
#include "client/view/table.h"
#include "client/view/title.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/problem.h"
#include "common/base/rng.h"
#include "tests/unit/client_rig.h"

TEST(addresses_are_taken_apart)
{
    static const struct {
        const char *text;
        Address parts;
    } cases[] = {
        {"example.org", {"", "example.org", DEFAULT_PORT, ""}},
        {"k@10.0.0.1:1/den", {"k", "10.0.0.1", 1, "den"}},
        {"a/b+c=@[::1]:65535/a/b@c", {"a/b+c=", "::1", 65535, "a/b@c"}},
        {"[fe80::1%eth0]/", {"", "fe80::1%eth0", DEFAULT_PORT, ""}},
        {"::1/cafe\u0301", {"", "::1", DEFAULT_PORT, "café"}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        assert_true(address_parse(cases[i].text, &address, &(Problem){0}));
        assert_string_equal(address.key, cases[i].parts.key);
        assert_string_equal(address.host, cases[i].parts.host);
        assert_int_equal(address.port, cases[i].parts.port);
        assert_string_equal(address.room, cases[i].parts.room);
    }
}

TEST(bad_addresses_are_refused_without_their_key)
{
    static const char *const texts[] = {
        "sesame@",       "sesame@h:0", "sesame@h:70000", "sesame@h:",     "sesame@[::1",
        "sesame@[::1]7", "sesame@a b", "sesame@h/\x1b",  "sesame@h/\xff", "sesame@h/ "};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Problem problem;
        assert_false(address_parse(texts[i], &(Address){0}, &problem));
        assert_lacks(problem.text, "sesame");
    }
}

TEST(an_invite_is_safe_in_a_shell_and_can_be_pasted_back)
{
    static const struct {
        Address address;
        const char *invite;
    } cases[] = {
        {{"k", "10.0.0.1", 7226, "den"}, "pacmates join k@10.0.0.1:7226/den"},
        {{"", "::1", 9, "a@b"}, "pacmates join '@[::1]:9/a@b'"},
        {{"k", "h", 9, "ann's $HOME"}, "pacmates join 'k@h:9/ann'\\''s $HOME'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer invite = {0};
        Address pasted;
        address_write_invite(&cases[i].address, &invite);
        assert_string_equal(invite.bytes, cases[i].invite);
        assert_true(address_parse_invite(invite.bytes, &pasted, &(Problem){0}));
        assert_string_equal(pasted.key, cases[i].address.key);
        assert_string_equal(pasted.room, cases[i].address.room);
        buffer_free(&invite);
    }
}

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
    assert_string_equal(outcome("host", COMMAND_HOST, &result), "--attached --listen any");
    const char *all =
        "--key-file k --maze m --legend wall=X --seed 1 --lives 2 --data d --listen a "
        "--port 3 --public";
    assert_string_equal(outcome(all, COMMAND_HOST, &result) + strlen("--attached "), all);
    assert_string_equal(outcome(all, COMMAND_SOLO, &result),
                        "--attached --private --port 0 --maze m --legend wall=X --seed 1 "
                        "--lives 2 --data d");
}

TEST(wrong_calls_are_explained)
{
    static const char *const cases[][2] = {
        {"solo --lives 100", "--lives takes a number from 1 to 99, not \"100\"."},
        {"host --legend wall=X", "--legend describes a file, so it needs --maze FILE."},
        {"solo --public", "--public does not go with solo."},
        {"solo --name", "--name needs a value."},
        {"solo -zz", "There is no option -z."},
        {"solo extra", "Too many arguments for solo."},
        {"replay", "replay needs a FILE."},
        {"guest h --maze m", "--maze does not go with guest."},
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

RIG_TEST(the_room_list_scrolls_to_the_choice)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "3host\n");
    assert_int_equal(menu.choice, CHOICE_LIST_ROOMS);
    menu.choice = CHOICE_NONE;
    RoomList list = {40, 40, alloc_zeroed(40, sizeof(RoomSummary))};
    for (int i = 0; i < list.count; i++)
        snprintf(list.rooms[i].name, ROOM_SIZE, "room%d", i);
    menu_take_rooms(&menu, &list);
    for (int i = 0; i < 30; i++)
        menu_press(&menu, PRESS_DOWN, 0);
    canvas_begin(&rig->canvas, 80, 24, 0);
    title_draw(&rig->canvas, &menu);
    assert_contains(rig_canvas_text(rig), "◄  room30");
    type(&menu, "w");
    assert_int_equal(menu.choice, CHOICE_WATCH);
    assert_string_equal(menu.address.room, "room30");
    menu_free(&menu);
}

TEST(a_blank_name_starts_nothing)
{
    Menu menu;
    menu_init(&menu, "ann", NULL, 0);
    type(&menu, "k\b\b\b\b\n\n");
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
    menu_init(&menu, "guest", &(Address){"", "only", 9, ""}, 0);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_taken_apart),
        cmocka_unit_test(bad_addresses_are_refused_without_their_key),
        cmocka_unit_test(an_invite_is_safe_in_a_shell_and_can_be_pasted_back),
        cmocka_unit_test(each_server_gets_its_own_flags),
        cmocka_unit_test(wrong_calls_are_explained),
        cmocka_unit_test(the_room_list_scrolls_to_the_choice),
        cmocka_unit_test(a_blank_name_starts_nothing),
        cmocka_unit_test(no_keys_take_a_guest_to_another_server),
        cmocka_unit_test(tables_line_up_wide_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
