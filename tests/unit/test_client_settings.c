#include <stdio.h>
#include <string.h>

#include "client/files/settings_file.h"
#include "client/input/keymap.h"
#include "client/model/menus/settings_page.h"
#include "common/base/array.h"
#include "common/base/rng.h"
#include "tests/support/check.h"

static SettingsFaults faults;

static Settings read_ini(const char *text)
{
    faults = (SettingsFaults){0};
    return settings_ini_read(text, &faults);
}

static void assert_same(Settings a, Settings b)
{
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        assert_string_equal(settings_get(&a, setting).text, settings_get(&b, setting).text);
}

static void assert_setting(Settings settings, const char *name, const char *value)
{
    assert_string_equal(settings_get(&settings, setting_named(name)).text, value);
}

static void assert_edit(const char *text, const char *name, const char *value, const char *expected)
{
    Settings before = read_ini(text), after = before;
    assert_true(settings_set(&after, setting_named(name), value, name, &(Problem){0}));
    Buffer out = {0};
    settings_ini_edit(text, &before, &after, &out);
    assert_string_equal(out.bytes, expected);
    assert_same(read_ini(out.bytes), after);
    buffer_free(&out);
}

TEST(a_file_reads_the_same_however_it_was_saved)
{
    static const char *const texts[] = {
        "[game]\nname = Zoë\nsound = off\n[keys]\nup = z\n",
        "\xef\xbb\xbf[game]\r\nname = Zoë\r\nsound = off\r\n\r\n[keys]\r\nup = z",
        "[game]\rname = Zoë\rsound = off\r[keys]\rup = z\r",
        "# a\n  [Game] ; b\n\tName=\"Zoe\xcc\x88\"\n  Sound : OFF ; c\n[KEYS]\n up = Z \n",
        "name = 'Zoë'\nsound = off\nup = z\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Settings settings = read_ini(texts[i]);
        assert_int_equal(faults.count, 0);
        assert_setting(settings, "name", "Zoë");
        assert_setting(settings, "sound", "off");
        assert_setting(settings, "up", "z");
    }
}

TEST(a_bad_line_is_named_and_the_rest_applies)
{
    char long_line[400];
    snprintf(long_line, sizeof long_line, "name = %0300d sound = off", 0);
    const char *const cases[][2] = {
        {"sound = loud", "sound takes auto, on or off."},
        {"volume = 11", "volume takes 1, 2,"},
        {"suond\033[2J = off", "no setting called \"suond?[2J\""},
        {"just words", "not NAME = VALUE"},
        {"[keys", "not NAME = VALUE"},
        {"chat = Enter", "chat takes one character"},
        {"chat =", "chat takes one character"},
        {"name = \xe9", "name"},
        {"pause = z", "Line 2 already gives that key to up."},
        {"up = i", "up is already set on line 2."},
        {long_line, "too long"},
    };
    Settings clean = read_ini("up = z\neffects = calm");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "[game]\r\nup = z\r\n%s\r\neffects = calm", cases[i][0]);
        assert_same(read_ini(text), clean);
        assert_int_equal(faults.count, 1);
        assert_int_equal(faults.list[0].line, 3);
        assert_contains(faults.list[0].cause.text, cases[i][1]);
    }
    assert_same(read_ini("[other]\nsound = off\nx\nx\nx\nx\nx\nx\nx\nx\nlast"), settings_usual());
    assert_int_equal(faults.count, 10);
    assert_contains(faults.list[0].cause.text, "under [other]");
}

TEST(saving_changes_only_what_was_changed)
{
    assert_edit("", "sound", "off", "[game]\nsound = off\n");
    assert_edit(
        "\xef\xbb\xbf; mine\r\n[game]\r\nsound=on  ; why\r\nwhat\r\n[later]\r\nsound = x", "sound",
        "off",
        "\xef\xbb\xbf; mine\r\n[game]\r\nsound = off  ; why\r\nwhat\r\n[later]\r\nsound = x\r\n");
    assert_edit("[game]\nsound = loud\n\n[keys]\nup = i\n", "sound", "on",
                "[game]\n; sound = loud\nsound = on\n\n[keys]\nup = i\n");
    assert_edit("[game]\nfuture = 1", "second_left", "q",
                "[game]\nfuture = 1\n\n[keys]\nsecond_left = q\nquit = a\n");
    assert_edit("", "chat", ";", "[keys]\nchat = semicolon\n");
    assert_edit("", "name", "'Al'", "[game]\nname = \"'Al'\"\n");
    assert_edit("", "name", ";-)", "[game]\nname = \";-)\"\n");
    assert_edit("name = Al\n", "name", "", "name = \"\"\n");
}

TEST(saving_keeps_what_another_window_has_saved)
{
    Settings before = settings_usual(), after = before;
    settings_turn(&after, SETTING_EFFECTS, 1);
    Buffer out = {0};
    settings_ini_edit("[game]\nname = Al\n", &before, &after, &out);
    assert_string_equal(out.bytes, "[game]\nname = Al\neffects = calm\n");
    buffer_free(&out);
}

TEST(whatever_is_pressed_the_file_reads_back_and_no_key_has_two_jobs)
{
    static const Key keys[] = {PRESS_DOWN,  PRESS_DOWN, PRESS_DOWN, PRESS_ENTER, PRESS_ENTER,
                               PRESS_ENTER, PRESS_LEFT, 'q',        'Z',         ' ',
                               ';',         '#',        '=',        '"',         '[',
                               'e',         0x446,      PRESS_TAB};
    Rng rng = {3};
    Buffer text = {0};
    buffer_append_text(&text, "second_left = q\n");
    SettingsPage page = {.settings = read_ini(text.bytes)};
    for (int i = 0; i < 3000; i++) {
        Settings before = page.settings;
        settings_page_press(&page, keys[rng_below(&rng, COUNT_OF(keys))]);
        Buffer out = {0};
        settings_ini_edit(text.bytes, &before, &page.settings, &out);
        buffer_free(&text);
        text = out;
        assert_same(read_ini(text.bytes), page.settings);
        assert_int_equal(faults.count, 0);
        for (KeyBind job = 0; job < BIND_COUNT; job++)
            assert_int_equal(
                key_choices_find(&page.settings.keys, key_choices_get(&page.settings.keys, job)),
                job);
    }
    buffer_free(&text);
}

TEST(a_key_that_is_taken_is_traded_and_the_page_says_so)
{
    SettingsPage page = {.settings = settings_usual(), .row = SETTING_FIRST_KEY + BIND_SECOND_LEFT};
    settings_page_press(&page, PRESS_ENTER);
    settings_page_press(&page, PRESS_TAB);
    assert_true(page.editing && page.problem.text[0]);
    assert_true(settings_page_press(&page, 'Q'));
    assert_string_equal(page.notice.text, "\"Quit\" had that key, so it now has a.");
}

static int forget_keys(void **state)
{
    (void)state;
    keymap_choose(&(KeyChoices){0});
    return 0;
}

TEST_BETWEEN(NULL, forget_keys, keys_hints_and_help_follow_an_azerty_keyboard)
{
    Settings settings =
        read_ini("second_up = z\nsecond_left = q\ncall_help = &\ncall_cookie = é\n");
    keymap_choose(&settings.keys);
    assert_int_equal(keymap_action(KEYS_PLAY, 'q'), ACTION_LEFT);
    assert_int_equal(keymap_action(KEYS_SECOND, 'Z'), ACTION_UP);
    assert_int_equal(keymap_action(KEYS_PLAY, 'w'), ACTION_MUTE_PLAYER);
    assert_int_equal(keymap_action(KEYS_PLAY, 'a'), ACTION_QUIT);
    assert_int_equal(keymap_action(KEYS_REPLAY, 'q'), ACTION_REWIND);
    assert_int_equal(keymap_action(KEYS_MENU, 'z'), ACTION_PREVIOUS_ROW);
    assert_int_equal(keymap_action(KEYS_PLAY, u'É'), ACTION_CALL_COOKIE);
    assert_string_equal(keymap_key_name(KEYS_PLAY, ACTION_QUIT).text, "a");
    assert_string_equal(keymap_all_keys(KEYS_PLAY, ACTION_UP).text, "arrows ZQSD hjkl");
}

TEST_BETWEEN(NULL, forget_keys, a_chosen_key_wins_over_a_spare_one_and_the_help_drops_that)
{
    Settings settings = read_ini("up = i\nleft = j\ndown = k\nright = l\n");
    keymap_choose(&settings.keys);
    assert_int_equal(keymap_action(KEYS_PLAY, 'j'), ACTION_LEFT);
    assert_int_equal(keymap_action(KEYS_LIST, PRESS_UP), ACTION_UP);
    assert_string_equal(keymap_hint(KEYS_PLAY, ACTION_UP).keys.text, "IJKL");
    assert_string_equal(keymap_all_keys(KEYS_PLAY, ACTION_UP).text, "IJKL WASD");
}

TEST_BETWEEN(NULL, forget_keys, every_job_follows_its_key)
{
    for (KeyBind job = 0; job < BIND_COUNT; job++) {
        KeyChoices choices = {0};
        keymap_choose(&choices);
        Action action = keymap_action(KEYS_GAME, key_binds[job].usual);
        assert_int_not_equal(action, ACTION_NONE);
        key_choices_set(&choices, job, '%');
        keymap_choose(&choices);
        assert_int_equal(keymap_action(KEYS_GAME, '%'), action);
    }
}
