#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>
#include <uv.h>

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/system/endpoint.h"
#include "common/system/file.h"
#include "tests/support/check.h"

TEST(sanitized_text_holds_no_control_bidi_or_invalid_bytes)
{
    char out[32];
    text_sanitize("a\033[2J\xc2\x9b\xff\n\xc3\xa9\xed\x95", out, sizeof out);
    assert_string_equal(out, "a?[2J???\xc3\xa9??");
}

TEST(text_that_was_accepted_is_accepted_again_unchanged)
{
    /* Every character before, and after, a mark that NFC may move it past. */
    int accepted = 0;
    for (int32_t codepoint = 1; codepoint < 0x20000; codepoint++) {
        for (int mark_first = 0; mark_first <= 1; mark_first++) {
            char character[5] = "";
            char text[16];
            char once[16];
            char twice[16];
            utf8proc_encode_char(codepoint, (utf8proc_uint8_t *)character);
            snprintf(text, sizeof text, mark_first ? "a\xcc\xa3%s" : "%s\xcc\xa3", character);
            if (text_accept(text, 8, once, sizeof once) != TEXT_OK)
                continue;
            assert_int_equal(text_accept(once, 8, twice, sizeof twice), TEXT_OK);
            assert_string_equal(once, twice);
            accepted++;
        }
    }
    assert_true(accepted > 100000);
}

#define WALES "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"

static TextVerdict verdict_on(const char *text, int max_columns)
{
    char out[64];
    TextVerdict verdict = text_accept(text, max_columns, out, sizeof out);
    if (verdict == TEXT_OK)
        assert_string_equal(out, text);
    return verdict;
}

TEST(characters_that_are_new_to_this_machine_are_text)
{
    /* An emoji of Unicode 16, and a character of a plane that no version uses yet. */
    assert_int_equal(verdict_on("\U0001fae9", 2), TEXT_OK);
    assert_int_equal(verdict_on("a\U00050000\U00050000", 3), TEXT_OK);
    assert_int_equal(text_columns("a\U00050000"), 3);
}

TEST(the_fixed_list_holds_all_that_this_machine_calls_control_or_format)
{
    for (int32_t codepoint = 0; codepoint <= 0x10ffff; codepoint++) {
        const char *category = utf8proc_category_string(codepoint);
        bool joiner = codepoint == 0x200c || codepoint == 0x200d;
        bool filler = codepoint == 0x115f || codepoint == 0x1160 || codepoint == 0x3164 ||
                      codepoint == 0xffa0;
        bool refused = filler || (!joiner && strstr("Cc Cf Cs Co Zl Zp", category));
        if (strcmp(category, "Cn") != 0 && text_is_printable(codepoint) == refused)
            fail_msg("U+%04X, of category %s", codepoint, category);
    }
}

TEST(noncharacters_and_the_format_characters_to_come_stay_out)
{
    static const int32_t refused[] = {-1,       0x2065,  0xfdd0,  0xfff0,  0xfffe,  0x1ffff,
                                      0x10ffff, 0xe0002, 0xe0080, 0xe0fff, 0x110000};
    for (int i = 0; i < COUNT_OF(refused); i++)
        assert_false(text_is_printable(refused[i]));
}

TEST(tags_pass_only_in_a_flag)
{
    assert_int_equal(verdict_on(WALES "!", 3), TEXT_OK);
    assert_int_equal(verdict_on("a\U000e0067\U000e007f", 9), TEXT_UNPRINTABLE);
    assert_int_equal(verdict_on("\U0001f3f4\U000e0067", 9), TEXT_UNPRINTABLE);
    assert_int_equal(verdict_on(WALES "\U000e0067\U000e007f", 9), TEXT_UNPRINTABLE);
    char out[64];
    text_sanitize(WALES "\U000e0067", out, sizeof out);
    assert_string_equal(out, WALES "?");
}

TEST(text_from_another_machine_is_neither_measured_nor_composed)
{
    char out[8];
    assert_int_equal(text_accept_again("\u0301e\u0301", out, sizeof out), TEXT_OK);
    assert_string_equal(out, "\u0301e\u0301");
    assert_int_equal(text_accept_again("", out, sizeof out), TEXT_BLANK);
    assert_int_equal(text_accept_again("12345678", out, sizeof out), TEXT_TOO_LONG);
    assert_int_equal(text_accept_again("a\033[2J", out, sizeof out), TEXT_UNPRINTABLE);
    assert_int_equal(text_accept_again("a\u200f", out, sizeof out), TEXT_UNPRINTABLE);
}

TEST(vowel_signs_take_a_column_and_what_joins_emoji_takes_none)
{
    assert_int_equal(text_columns("सीता"), 4);
    assert_int_equal(text_columns("किताब"), 5);
    assert_int_equal(text_columns("👩🏽\u200d💻"), 4);
}

TEST(text_is_cut_only_between_characters)
{
    char out[6];
    TEXT_COPY(out, "\xed\x95\x9c\xea\xb8\x80");
    assert_string_equal(out, "\xed\x95\x9c");
    assert_int_equal(text_columns(out), 2);
    text_sanitize("abcd\xc3\xa9", out, sizeof out);
    assert_string_equal(out, "abcd");
}

TEST(integers_are_whole_words_within_their_range)
{
    int64_t value = 0;
    assert_true(parse_integer("-7", -7, 7, &value));
    assert_int_equal(value, -7);
    static const char *const wrong[] = {"", " 1", "1 ", "1x", "8", "0x1", "99999999999999999999"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_false(parse_integer(wrong[i], -7, 7, &value));
    char text[24];
    *format_integer(text, INT64_MIN) = '\0';
    assert_string_equal(text, "-9223372036854775808");
}

/* The key, or why there is none. */
static const char *read_key_from(const char *contents)
{
    static char key[16];
    static Problem problem;
    char path[] = "/tmp/pacmates-key-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, contents, strlen(contents)), strlen(contents));
    close(file);
    bool read = file_read_key(path, key, sizeof key, &problem);
    unlink(path);
    return read ? key : problem.text;
}

TEST(a_key_file_reads_the_same_however_it_was_saved)
{
    assert_string_equal(read_key_from("sesame"), "sesame");
    assert_string_equal(read_key_from("\xef\xbb\xbf\r\n  sesame \r\n\r\n"), "sesame");
    static const char *const wrong[] = {"\n", "open sesame", "ses@me", "one\ntwo",
                                        "0123456789abcdef"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_contains(read_key_from(wrong[i]), "must hold one word");
}

TEST(limits_count_ipv4_by_address_however_it_came_and_ipv6_by_network)
{
    static const char *const cases[][2] = {{"::ffff:192.0.2.7", "192.0.2.7"},
                                           {"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Endpoint endpoint;
        char group[ENDPOINT_TEXT_SIZE];
        assert_int_equal(uv_ip6_addr(cases[i][0], 1, &endpoint.v6), 0);
        TEXT_COPY(group, endpoint_limit_group(&endpoint).text);
        assert_string_equal(group, cases[i][1]);
        assert_false(endpoint_is_loopback(&endpoint));
    }
}

TEST(formatted_text_of_any_length_is_appended_whole)
{
    Buffer text = {0};
    buffer_printf(&text, "%s", "");
    assert_string_equal(text.bytes, "");
    buffer_printf(&text, "a%5000d", 7);
    buffer_printf(&text, "%s", "z");
    assert_int_equal(text.length, 5002);
    assert_string_equal(text.bytes + 4999, " 7z");
    buffer_free(&text);
}
