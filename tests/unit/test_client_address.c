/* Addresses: taking them apart, finding them in what is pasted, and listing them. */
#include <stdio.h>
#include <string.h>

#include "client/model/address/address_finder.h"
#include "client/model/address/address_list.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "tests/unit/client_rig.h"

#define PIN "abcdefghij234567klmn"
#define INVITE "sesame@10.0.0.1:7226+" PIN "/den"

TEST(addresses_are_taken_apart)
{
    static const struct {
        const char *text;
        Address parts;
    } cases[] = {
        {"example.org", {"", "example.org", DEFAULT_PORT, "", "", ""}},
        {"k@10.0.0.1:1/den", {"k", "10.0.0.1", 1, "den", "", ""}},
        {"a/b+c=@[::1]:65535/a/b@c", {"a/b+c=", "::1", 65535, "a/b@c", "", ""}},
        {"[fe80::1%eth0]/", {"", "fe80::1%eth0", DEFAULT_PORT, "", "", ""}},
        {"::1/cafe\u0301", {"", "::1", DEFAULT_PORT, "café", "", ""}},
        {"a+b@h+" PIN, {"a+b", "h", DEFAULT_PORT, "", PIN, ""}},
        {"[::1]:9+ABCDEFGHIJ234567KLMN/c++", {"", "::1", 9, "c++", PIN, ""}},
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
        {{"k", "10.0.0.1", 7226, "den", "", ""}, "pacmates join k@10.0.0.1:7226/den"},
        {{"k", "h", 9, "etc.", PIN, ""}, "pacmates join 'k@h:9+" PIN "/etc.'"},
        {{"'k", "h", 9, "den", "", ""}, "pacmates join ''\\''k@h:9/den'"},
        {{"`k", "h", 9, "(a)", PIN, ""}, "pacmates join '`k@h:9+" PIN "/(a)'"},
        {{"", "::1", 9, "a@b", "", ""}, "pacmates join '@[::1]:9/a@b'"},
        {{"k", "h", 9, "ann's $HOME", "", ""}, "pacmates join 'k@h:9/ann'\\''s $HOME'"},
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

/* The address that a text leads to on a server with these rooms, or the problem. */
static const char *found_among(const char *text, const char *const *names, Problem *result)
{
    RoomSummary rooms[4];
    RoomList list = {.rooms = rooms};
    for (; *names; names++, list.count++)
        TEXT_COPY(rooms[list.count].name, *names);
    Address address;
    Buffer written = {0};
    if (address_find(text, &address, result) &&
        (!address.room_text[0] || address_room_settle(&address, &list, result))) {
        address_write(&address, &written);
        problem_set(result, "%s", written.bytes);
    }
    buffer_free(&written);
    return result->text;
}

#define ROOMS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FOUND(text, ...) found_among(text, ROOMS(__VA_ARGS__), &(Problem){0})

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
        "||" INVITE "||",
        INVITE "/",
        INVITE "🙂",
        INVITE "/den see you",
        "mailto:" INVITE,
        "sesame@10.0.0.1:7226 " PIN "/den",
        "sesame@10.0.0.1:7226+\n" PIN "/den",
        "sesame@10.0.0.1:7226\r\n> +" PIN "/den",
        "pacmates join sesame@10.0.0.1:7226+abcdefgh ij234567klmn/den",
        "sesame%4010.0.0.1%3A7226%2B" PIN "%2Fden",
        "<mailto:sesame@10.0.0.1|sesame@10.0.0.1>:7226+" PIN "/den",
        "[sesame@10.0.0.1](mailto:sesame@10.0.0.1):7226+" PIN "/den",
        "sesame@10.0.0.1:7226+" PIN "<mailto:sesame@10.0.0.1:7226+" PIN ">/den",
        "sesame@10.0.0.1:7226/den +" PIN,
        "pacmates join sesame@10.0.0.1:7226/den (the pin is " PIN ")",
        "pacmates join sesame@10.0.0.1:7226+" PIN " --room den",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Problem result;
        if (strcmp(found_among(texts[i], ROOMS("lobby", "den"), &result), INVITE) != 0)
            fail_msg("%s gives: %s", texts[i], result.text);
    }
}

TEST(the_servers_rooms_tell_a_name_from_a_sentence)
{
    assert_string_equal(FOUND(INVITE " see you", "den"), INVITE);
    assert_string_equal(FOUND(INVITE " see you", "den", "den see you"), INVITE " see you");
    assert_string_equal(FOUND("Run '" INVITE " 2' now", "den 2"), INVITE " 2");
    assert_contains(FOUND(INVITE " 2 minutes", "den", "den 2"), "Several rooms");
    assert_contains(FOUND(INVITE " see you", "lobby"),
                    "No open room fits the invite's end, \"/den...");
    assert_contains(FOUND(INVITE "-2 see you", "den"), "No open room");
}

TEST(a_plain_name_or_a_typed_address_may_open_a_room)
{
    static const char *const cases[][2] = {
        {INVITE, INVITE},
        {"||`pacmates join " INVITE "`||", INVITE},
        {"box/ann's den", "box:7226/ann's den"},
        {"box/internationalization", "box:7226/internationalization"},
        {"x(7%2F*=41\\_@box+" PIN, "x(7%2F*=41\\_@box:7226+" PIN},
        {"_gateway", "_gateway:7226"},
        {"[::1]", "[::1]:7226"},
        {"`box`", "box:7226"},
        {"do pacmates join box, ok", "box:7226"},
        {"@ann 10.0.0.1:9+" PIN, "10.0.0.1:9+" PIN},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(FOUND(cases[i][0], NULL), cases[i][1]);
}

TEST(what_is_cut_or_unclear_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"pacmates join sesame@10.0.0.1:7226 +abcdefgh/den", "and has 8"},
        {"sesame@10.0.0.1:7226 abcdefgh/den", "and has 8"},
        {"at 1 10.0.0.1:7226+" PIN, "number before the invite"},
        {"go to `sesame@10.0.0.1:7226+abc", "and has 3"},
        {"sesame@hôst:9", "no invite"},
        {"see you later", "no invite"},
        {"ask ann@mail.example about sesame@box:7226", "more than one"},
        {"", "address"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Problem result;
        assert_contains(found_among(cases[i][0], ROOMS("den"), &result), cases[i][1]);
        assert_lacks(result.text, "sesame");
    }
}

TEST(a_list_keeps_the_latest_of_each_place_and_skips_damage)
{
    AddressList list;
    address_list_read(&list, "old@10.0.0.1/den\r\n\r\nh+cut\nbox:9/lobby");
    assert_int_equal(list.count, 2);
    address_list_add(&list, &(Address){"", "box", 9, "", "", ""});
    address_list_add(&list, &(Address){"sesame", "10.0.0.1", DEFAULT_PORT, "den", PIN, ""});
    Buffer text = {0};
    address_list_write(&list, &text);
    assert_string_equal(text.bytes, INVITE "\nbox:9\n");
    buffer_free(&text);
    for (int port = 1; port <= 20; port++)
        address_list_add(&list, &(Address){"", "h", port, "", "", ""});
    assert_int_equal(list.count, MAX_LISTED_ADDRESSES);
    assert_int_equal(list.addresses[MAX_LISTED_ADDRESSES - 1].port, 21 - MAX_LISTED_ADDRESSES);
}
