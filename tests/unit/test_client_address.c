/* Addresses: taking them apart, finding them in what is pasted, and listing them. */
#include <stdio.h>

#include "client/model/address_finder.h"
#include "client/model/address_list.h"
#include "common/base/array.h"
#include "tests/unit/client_rig.h"

#define PIN "abcdefghij234567klmn"
#define INVITE "sesame@10.0.0.1:7226+" PIN "/den"

TEST(addresses_are_taken_apart)
{
    static const struct {
        const char *text;
        Address parts;
    } cases[] = {
        {"example.org", {"", "example.org", DEFAULT_PORT, "", ""}},
        {"k@10.0.0.1:1/den", {"k", "10.0.0.1", 1, "den", ""}},
        {"a/b+c=@[::1]:65535/a/b@c", {"a/b+c=", "::1", 65535, "a/b@c", ""}},
        {"[fe80::1%eth0]/", {"", "fe80::1%eth0", DEFAULT_PORT, "", ""}},
        {"::1/cafe\u0301", {"", "::1", DEFAULT_PORT, "café", ""}},
        {"a+b@h+" PIN, {"a+b", "h", DEFAULT_PORT, "", PIN}},
        {"[::1]:9+ABCDEFGHIJ234567KLMN/c++", {"", "::1", 9, "c++", PIN}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        assert_true(address_parse(cases[i].text, &address, &(Problem){0}));
        assert_string_equal(address.key, cases[i].parts.key);
        assert_string_equal(address.host, cases[i].parts.host);
        assert_int_equal(address.port, cases[i].parts.port);
        assert_string_equal(address.room, cases[i].parts.room);
        assert_string_equal(address.pin, cases[i].parts.pin);
    }
}

TEST(bad_addresses_are_refused_without_their_key)
{
    static const char *const texts[] = {"sesame@",
                                        "sesame@h:0",
                                        "sesame@h:70000",
                                        "sesame@h:",
                                        "sesame@[::1",
                                        "sesame@[::1]7",
                                        "sesame@a b",
                                        "sesame@h/\x1b",
                                        "sesame@h/\xff",
                                        "sesame@h/ ",
                                        "sesame@h+",
                                        "sesame@h+abcdefghij/den",
                                        "sesame@h+abcdefghij234567klmna",
                                        "sesame@h+0bcdefghij234567klmn",
                                        "sesame\n@h"};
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
        {{"k", "10.0.0.1", 7226, "den", ""}, "pacmates join k@10.0.0.1:7226/den"},
        {{"k", "h", 9, "etc.", PIN}, "pacmates join 'k@h:9+" PIN "/etc.'"},
        {{"'k", "h", 9, "den", ""}, "pacmates join ''\\''k@h:9/den'"},
        {{"`k", "h", 9, "(a)", PIN}, "pacmates join '`k@h:9+" PIN "/(a)'"},
        {{"", "::1", 9, "a@b", ""}, "pacmates join '@[::1]:9/a@b'"},
        {{"k", "h", 9, "ann's $HOME", ""}, "pacmates join 'k@h:9/ann'\\''s $HOME'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer invite = {0};
        Address pasted;
        address_write_invite(&cases[i].address, &invite);
        assert_string_equal(invite.bytes, cases[i].invite);
        assert_true(address_find(invite.bytes, &pasted, &(Problem){0}));
        assert_string_equal(pasted.key, cases[i].address.key);
        assert_string_equal(pasted.room, cases[i].address.room);
        buffer_free(&invite);
    }
}

typedef bool Finder(const char *text, Address *address, Problem *problem);

/* The address that was found, or the problem. */
static const char *found(Finder *finder, const char *text, Problem *result)
{
    Address address;
    Buffer written = {0};
    if (finder(text, &address, result)) {
        address_write(&address, &written);
        problem_set(result, "%s", written.bytes);
    }
    buffer_free(&written);
    return result->text;
}

TEST(an_invite_is_found_in_what_people_paste)
{
    static const char *const texts[] = {
        INVITE,
        "  " INVITE " \r\n",
        "pacmates join " INVITE,
        "$ build/pacmates join '" INVITE "' --name bob",
        "build/pacmates join " INVITE,
        "`" INVITE "`",
        "`pacmates join " INVITE "`",
        "```\npacmates join " INVITE "\n```",
        "\"pacmates join " INVITE "\"",
        "'pacmates join " INVITE "'",
        "“" INVITE "”",
        "It's at 8:30 (ask ann+x@mail.example): " INVITE ". Don't be late!",
        "Join me:`" INVITE "`,ok?",
        "we're on **" INVITE "**",
        "<" INVITE ">",
        "来吧：pacmates\u00a0join\u00a0" INVITE "。好吗",
        "Outside: " INVITE " Inside: k@192.168.0.2:7226+" PIN "/den",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(found(address_find, texts[i], &(Problem){0}), INVITE);
        assert_string_equal(found(address_find_in_argument, texts[i], &(Problem){0}), INVITE);
    }
}

TEST(a_rooms_blanks_are_told_from_a_sentence)
{
    Problem result;
    assert_string_equal(found(address_find, INVITE " see you", &result), INVITE);
    assert_string_equal(found(address_find_in_argument, INVITE " of ann", &result),
                        INVITE " of ann");
    assert_string_equal(found(address_find, "Run '" INVITE " 2' now", &result), INVITE " 2");
    assert_string_equal(found(address_find, "box/ann's den", &result), "box:7226/ann's den");
    assert_string_equal(found(address_find, "`box`", &result), "box:7226");
    assert_string_equal(found(address_find, "do pacmates join box, ok", &result), "box:7226");
}

TEST(what_is_cut_or_unclear_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"pacmates join sesame@10.0.0.1:7226+abcdefgh ij234567klmn/den", "and has 8"},
        {"go to `sesame@10.0.0.1:7226+abc", "and has 3"},
        {"see you later", "no invite"},
        {"ask ann@mail.example about sesame@box:7226", "more than one"},
        {"", "address"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Problem result;
        assert_contains(found(address_find, cases[i][0], &result), cases[i][1]);
        assert_lacks(result.text, "sesame");
    }
}

TEST(a_list_keeps_the_latest_of_each_place_and_skips_damage)
{
    AddressList list;
    address_list_read(&list, "old@10.0.0.1/den\r\n\r\nh+cut\nbox:9/lobby");
    assert_int_equal(list.count, 2);
    address_list_add(&list, &(Address){"", "box", 9, "", ""});
    address_list_add(&list, &(Address){"sesame", "10.0.0.1", DEFAULT_PORT, "den", PIN});
    Buffer text = {0};
    address_list_write(&list, &text);
    assert_string_equal(text.bytes, INVITE "\nbox:9\n");
    buffer_free(&text);
    for (int port = 1; port <= 20; port++)
        address_list_add(&list, &(Address){"", "h", port, "", ""});
    assert_int_equal(list.count, MAX_LISTED_ADDRESSES);
    assert_int_equal(list.addresses[MAX_LISTED_ADDRESSES - 1].port, 21 - MAX_LISTED_ADDRESSES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_taken_apart),
        cmocka_unit_test(bad_addresses_are_refused_without_their_key),
        cmocka_unit_test(an_invite_is_safe_in_a_shell_and_can_be_pasted_back),
        cmocka_unit_test(an_invite_is_found_in_what_people_paste),
        cmocka_unit_test(a_rooms_blanks_are_told_from_a_sentence),
        cmocka_unit_test(what_is_cut_or_unclear_is_refused_with_the_cause),
        cmocka_unit_test(a_list_keeps_the_latest_of_each_place_and_skips_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
