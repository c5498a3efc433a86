/* From a terminal's bytes to keys, and from keys to actions and their names. */
#include <stdio.h>
#include <string.h>

#include "client/input/decoder.h"
#include "client/input/keymap.h"
#include "client/input/mouse.h"
#include "common/base/array.h"
#include "common/base/moment.h"
#include "tests/support/check.h"

enum { MAX_KEYS = 64 };

typedef struct {
    Key keys[MAX_KEYS]; /* ends in 0 */
    int count;
} Keys;

static void collect(void *self, Key key)
{
    Keys *keys = self;
    assert_true(keys->count < MAX_KEYS - 1);
    keys->keys[keys->count++] = key;
}

/* The bytes come one at a time, `gap_ms` apart, and then there is silence. */
static Keys decode(const char *bytes, int gap_ms)
{
    Keys keys = {0};
    KeyDecoder decoder = {.on_key = collect, .owner = &keys};
    for (int i = 0; bytes[i]; i++) {
        decoder_advance(&decoder, i * gap_ms);
        decoder_feed(&decoder, bytes + i, 1, i * gap_ms);
    }
    decoder_advance(&decoder, NEVER_MS - 1);
    return keys;
}

#define assert_keys(decoded, ...)                                                                  \
    assert_memory_equal((decoded).keys, ((Key[MAX_KEYS]){__VA_ARGS__}), sizeof(Key[MAX_KEYS]))

static Action action_of(KeyContext context, const char *bytes)
{
    Keys keys = decode(bytes, 0);
    assert_int_equal(keys.count, 1);
    return keymap_action(context, keys.keys[0]);
}

TEST(a_notch_that_comes_as_arrows_counts_once)
{
    static const char *const whole[] = {"\033OB\033OB", "\033OB\033OB\033OA", "\033OC\033OC\033OC",
                                        "\033OB\033OB\033OB\r", "xyAxyAxyA"};
    assert_int_equal(mouse_trim_notch("\033OB\033OB\033OB\033OB\033OB", 15), 3);
    for (int i = 0; i < COUNT_OF(whole); i++)
        assert_int_equal(mouse_trim_notch(whole[i], strlen(whole[i])), strlen(whole[i]));
}

TEST(every_way_to_send_a_direction_steers)
{
    static const char *const ways[][DIRECTION_COUNT] = {
        {"\x1b[A", "\x1b[C", "\x1b[B", "\x1b[D"},
        {"\x1bOA", "\x1bOC", "\x1bOB", "\x1bOD"},
        {"\x1b[1;5A", "\x1b[1;2C", "\x1b[1;3B", "\x1b[1;129D"},
        {"\x1bO5A", "\x1bO1;2C", "\x1b[2B", "\x1b\x1b[D"},
        {"\x1b[a", "\x1b[c", "\x1bOb", "\x1bOd"},
        {"\x1bOx", "\x1bOv", "\x1bOr", "\x1bOt"},
        {"ц", "в", "ы", "ф"},
        {"Ц", "В", "І", "Ф"},
        {"л", "д", "о", "р"},
        {"ς", "δ", "Σ", "α"},
        {"'", "\u05d2", "\u05d3", "\u05e9"},
        {"\u0635", "\u064a", "\u0633", "\u0634"},
        {"\u0635", "\u06cc", "\u0633", "\u0634"},
        {"ㅈ", "ㅇ", "ㄴ", "ㅁ"},
        {"ไ", "ก", "ห", "ฟ"},
        {"წ", "დ", "ს", "ა"},
        {"\u0948", "\u094d", "\u0947", "\u094b"},
        {"ｗ", "ｄ", "Ｓ", "ａ"},
    };
    for (int i = 0; i < COUNT_OF(ways); i++)
        for (Direction dir = DIR_UP; dir < DIR_NONE; dir++)
            assert_int_equal(action_direction(action_of(KEYS_PLAY, ways[i][dir])), dir);
}

TEST(other_letters_work_by_their_place_but_not_in_text)
{
    assert_int_equal(action_of(KEYS_PLAY, "з"), ACTION_PAUSE);
    assert_int_equal(action_of(KEYS_PLAY, "τ"), ACTION_CHAT);
    assert_int_equal(action_of(KEYS_LOBBY, "ㅠ"), ACTION_BOTS);
    assert_int_equal(action_of(KEYS_PLAY, "\u061f"), ACTION_HELP);
    assert_int_equal(action_of(KEYS_QUESTION, "н"), ACTION_YES);
    assert_int_equal(action_of(KEYS_CHAT, "й"), ACTION_NONE);
    assert_int_equal(action_of(KEYS_PLAY, ";"),
                     ACTION_NONE); /* Greek Q, but a key of its own too */
}

TEST(the_keypad_has_an_enter_and_no_letters)
{
    assert_keys(decode("\x1bOM\r\x1bOp\x1bOq\x1bOy\x1bOk\x1bOn", 0), PRESS_ENTER, PRESS_ENTER,
                FROM_KEYPAD | '0', FROM_KEYPAD | '1', FROM_KEYPAD | '9', FROM_KEYPAD | '+',
                FROM_KEYPAD | '.');
    assert_int_equal(action_of(KEYS_PLAY, "\x1bOq"), ACTION_CALL_HELP);
    assert_int_equal(action_of(KEYS_FORM, "\x1bOx"), ACTION_NONE);
}

TEST(a_terminals_replies_are_no_keys)
{
    static const char *const replies[] = {
        "\x1b[?62;4;6;9;15;16;17;18;21;22;28c",
        "\x1b[>0;276;0c",
        "\x1b[?2026;2$y",
        "\x1b[6;16;8t",
        "\x1b[12;40R",
        "\x1b[?1A",
        "\x1b[I",
        "\x1b[<0;3;4M",
        "\x1b[Mqyp",
        "\x1b[[A",
        "\x1b]11;rgb:aaaa/dddd/ffff\a",
        "\x1b]l quit ы\x1b\\",
        "\x1bP>|XTerm(379)\x1b\\",
        "\x1b_Gi=1;OK\x1b\\",
    };
    for (int i = 0; i < COUNT_OF(replies); i++) {
        char bytes[64];
        snprintf(bytes, sizeof bytes, "w%ss", replies[i]);
        assert_keys(decode(bytes, 0), 'w', 's');
        assert_keys(decode(bytes, 30), 'w', 's');
    }
}

TEST(a_key_with_no_use_is_one_key)
{
    static const char *const keys[] = {"\x1b[15~", "\x1b[3;5~", "\x1bOP", "\x1b[H",
                                       "\x1b[3$",  "\x1b[Z",    "\x1bq",  "\x1bй"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_keys(decode(keys[i], 0), PRESS_OTHER);
}

TEST(silence_tells_the_esc_key_from_a_sequence)
{
    assert_keys(decode("\x1b\x1b\x1b", 0), PRESS_ESCAPE, PRESS_ESCAPE, PRESS_ESCAPE);
    assert_keys(decode("\x1bq", 100), PRESS_ESCAPE, 'q');
    assert_keys(decode("\x1b[A", 100), PRESS_ESCAPE, PRESS_UP); /* and not 'A', which goes left */
    assert_keys(decode("\x1b[A", 500), PRESS_ESCAPE, '[', 'A');
}

TEST(nothing_unfinished_leaves_the_keys_dead)
{
    static const char *const starts[] = {"\x1b[1;", "\x1bO",    "\x1b]0;",
                                         "\x1b[M",  "\xe3\x85", "\x1b[200~"};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        Keys keys = {0};
        KeyDecoder decoder = {.on_key = collect, .owner = &keys};
        decoder_feed(&decoder, starts[i], strlen(starts[i]), 0);
        decoder_advance(&decoder, 3000);
        decoder_feed(&decoder, "w", 1, 3000);
        assert_keys(keys, 'w');
        assert_true(decoder_deadline_ms(&decoder) == NEVER_MS);
    }
    assert_keys(decode("\x1b[1;\x03\x1bPq\x03w", 0), PRESS_INTERRUPT, PRESS_INTERRUPT, 'w');
}

TEST(bytes_that_are_not_utf8_are_dropped)
{
    assert_keys(decode("\xe9w\x80\xc1\xb1\xed\xa0\x80\xf4\x90\x80\x80\xff😀", 0), 'w', 0x1f600);
}

TEST(a_paste_is_marked_text_with_no_keys_in_it)
{
    assert_keys(decode("\x1b[200~\rq\r\n\tы\x03\x7f\x1b[A\x1b]x\x1b[201~\r", 30), FROM_PASTE | 'q',
                FROM_PASTE | ' ', FROM_PASTE | 0x44b, PRESS_ENTER);
    assert_int_equal(keymap_action(KEYS_ANYWHERE, FROM_PASTE | 'q'), ACTION_NONE);
}

static Key key_named(const char *name)
{
    static const char *const names[][2] = {
        {"↑", "\x1b[A"},       {"↓", "\x1b[B"},   {"→", "\x1b[C"}, {"←", "\x1b[D"},
        {"Enter", "\r"},       {"Tab", "\t"},     {"Space", " "},  {"Esc", "\x1b"},
        {"Backspace", "\x7f"}, {"Del", "\x1b[3~"}};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i][0]) == 0)
            return decode(names[i][1], 0).keys[0];
    return strncmp(name, "Ctrl-", 5) == 0 ? name[5] - '@' : name[0];
}

TEST(the_key_that_a_hint_names_does_what_the_hint_says)
{
    int checked = 0;
    for (KeyContext context = 1; context <= KEYS_PROMPT; context *= 2) {
        for (Key key = 1; key < 128 + DIRECTION_COUNT; key++) {
            Action action = keymap_action(context, key < 128 ? key : PRESS_UP + key - 128);
            if (action == ACTION_NONE)
                continue;
            KeyName name = keymap_key_name(context, action);
            assert_int_equal(keymap_action(context, key_named(name.text)), action);
            checked++;
        }
    }
    assert_true(checked > 100);
    assert_string_equal(keymap_all_keys(KEYS_PLAY, ACTION_LEFT).text, "arrows WASD hjkl");
    assert_string_equal(keymap_hint(KEYS_LOBBY, ACTION_BOTS).keys.text, "g m f b");
}

TEST(a_command_of_the_maze_tool_keeps_a_key_whatever_the_player_chooses)
{
    keymap_choose(
        &(KeyChoices){.changed = {[BIND_DOWN] = 's', [BIND_UP] = '.', [BIND_QUIT] = '!'}});
    assert_int_equal(keymap_action(KEYS_EDITOR, 's'), ACTION_DOWN);
    assert_int_equal(keymap_action(KEYS_EDITOR, 'S'), ACTION_SAVE);
    assert_string_equal(keymap_hint(KEYS_EDITOR, ACTION_SAVE).keys.text, "S");
    assert_int_equal(keymap_action(KEYS_EDITOR, '.'), ACTION_UP);
    assert_int_equal(keymap_action(KEYS_LESSON, '.'), ACTION_STEP);
    assert_int_equal(keymap_action(KEYS_LESSON, '!'), ACTION_QUIT);
    assert_int_equal(keymap_action(KEYS_LESSON, 'q'), ACTION_QUIT);
    keymap_choose(&(KeyChoices){0});
}

TEST(a_reply_swallows_no_esc_key_and_keeps_no_paste_open)
{
    assert_keys(decode("\x1b\x1b[0nw", 0), PRESS_ESCAPE, 'w');
    assert_keys(decode("\x1b\x1b_Gi=1;OK\x1b\\w", 0), PRESS_ESCAPE, 'w');
    Keys keys = {0};
    KeyDecoder decoder = {.on_key = collect, .owner = &keys};
    decoder_feed(&decoder, "\x1b[200~", 6, 0);
    for (int64_t now_ms = 0; now_ms <= 3000; now_ms += 100) {
        decoder_feed(&decoder, "\x1b[0n", 4, now_ms);
        decoder_advance(&decoder, now_ms);
    }
    decoder_feed(&decoder, "w", 1, 3000);
    assert_keys(keys, 'w');
}
