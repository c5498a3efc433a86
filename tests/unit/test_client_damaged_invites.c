/* Real invites, with all that chat programs, mail and web pages do to them. Each leads to the
 * host's room with the host's key and pin, or is refused. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "client/model/address/address_finder.h"
#include "common/base/array.h"
#include "common/base/rng.h"
#include "common/base/text.h"
#include "protocol/room_names.h"
#include "tests/support/check.h"

enum { TRIALS = 20000 };

#define PICK(rng, array) (array)[rng_below(rng, COUNT_OF(array))]

static Address any_address(Rng *rng)
{
    static const char *const hosts[] = {"192.168.1.20", "10.0.0.7", "127.0.0.1", "2001:db8::7"};
    static const char *const rooms[] = {
        "",          "lobby",  "lobby",    "den",  "my_den-2", "den_",  "my den", "c++",
        "ann's den", "한글방", "🙂 fun", "etc.", "50%25",    "a/b@c", "(x)",    "café"};
    Address address = {.port = rng_below(rng, 2) ? DEFAULT_PORT : 1024 + rng_below(rng, 60000)};
    TEXT_COPY(address.host, PICK(rng, hosts));
    TEXT_COPY(address.room, PICK(rng, rooms));
    /* A lone @ stands before a room that has one, and any word before that passes for a key. */
    bool has_key = rng_below(rng, 5) > 0 || strchr(address.room, '@');
    for (int i = 0; has_key && i < KEY_LENGTH; i++)
        address.key[i] = KEY_LETTERS[rng_below(rng, 32)];
    for (int i = 0; i < PIN_SIZE - 1; i++)
        address.pin[i] = "abcdefghijklmnopqrstuvwxyz234567"[rng_below(rng, 32)];
    return address;
}

static Address any_private_room(Rng *rng)
{
    Address address = any_address(rng);
    address.room[0] = '\0';
    for (int i = 0; i < ROOM_KEY_SIZE - 1; i++)
        address.key[i] = KEY_LETTERS[rng_below(rng, 32)];
    for (int i = 0; i < ROUTE_SIZE - 1; i++)
        address.key[i] = ROUTE_LETTERS[rng_below(rng, 16)];
    address.key[ROOM_ID_LETTERS] = '-';
    return address;
}

static void replace(Buffer *text, Buffer *with)
{
    buffer_free(text);
    *text = *with;
}

/* In each pattern, $ stands for the text. */
static void surround(Rng *rng, Buffer *text)
{
    // clang-format off
    static const char *const patterns[] = {
        "||$||", "`$`", "```\n$\n```", "*$*", "**$**", "_$_", "__$__", "~~$~~", "\"$\"", "“$”",
        "‘$’", "«\u00a0$\u00a0»", "<$>", "($)", "[$]", "> $", ">> $", "- $", "$/", "$🙂", "🙂$", "$.",
        "$!!", "$, ok?", "$ see you", "$\n\nSent from my phone", "Come and play: $", "Join:$",
        "来吧：$。好吗", "[$]($)", "[join]($)", "<mailto:$>", "mailto:$", "https://$", "$?utm=1",
        "<a href=\"$\">$</a>", "<code>$</code>", "[12:30] ann: $", "@bob $", "\u200e$\u200f",
    };
    // clang-format on
    Buffer out = {0};
    for (const char *at = PICK(rng, patterns); *at; at++)
        buffer_append(&out, *at == '$' ? text->bytes : at, *at == '$' ? text->length : 1);
    replace(text, &out);
}

static void break_line(Rng *rng, Buffer *text)
{
    static const char *const breaks[] = {"\n",  "\r\n", " ",      "\n> ",   " > ",    "\n    ",
                                         "=\n", "= ",   "\u00a0", "\u200b", "\u00ad", "<wbr>"};
    const char *plus = strchr(text->bytes, '+');
    size_t at = plus && rng_below(rng, 4) == 0 ? (size_t)(plus - text->bytes + rng_below(rng, 2))
                                               : (size_t)rng_below(rng, (int)text->length);
    while ((text->bytes[at] & 0xc0) == 0x80)
        at++;
    Buffer out = {0};
    buffer_append(&out, text->bytes, at);
    buffer_append_text(&out, PICK(rng, breaks));
    buffer_append_text(&out, text->bytes + at);
    replace(text, &out);
}

static void escape(Rng *rng, Buffer *text)
{
    enum { URL, URL_PATH, QUOTED_PRINTABLE, HTML, MARKDOWN, FORM, KINDS };
    int kind = rng_below(rng, KINDS);
    Buffer out = {0};
    for (size_t i = 0; i < text->length; i++) {
        const unsigned char *at = (unsigned char *)text->bytes + i;
        char code[8] = {(char)*at};
        if ((kind == URL && !isalnum(*at) && !strchr("-_.~", *at)) ||
            (kind == URL_PATH && (!isgraph(*at) || strchr("%|<>\"`", *at))))
            snprintf(code, sizeof code, "%%%02X", *at);
        else if (kind == QUOTED_PRINTABLE && (*at > '~' || *at == '='))
            snprintf(code, sizeof code, "=%02X", *at);
        else if (kind == HTML && strchr("&<>\"'+@", *at))
            snprintf(code, sizeof code, "&#%d;", *at);
        else if (kind == MARKDOWN && strchr("\\_*[]()~`>#+-=|.!", *at))
            snprintf(code, sizeof code, "\\%c", *at);
        else if (kind == FORM && *at == '+')
            code[0] = ' ';
        buffer_append_text(&out, code);
    }
    replace(text, &out);
}

/* Returns whether it was accepted. */
static bool try_invite(const Address *real, const char *text)
{
    RoomSummary rooms[3] = {{.name = "other"}, {.name = "de"}};
    TEXT_COPY(rooms[2].name, address_room(real));
    Address found;
    Problem problem = {""};
    if (!address_find(text, &found, &problem) ||
        (found.room_text[0] && !address_room_settle(&found, &(RoomList){3, 3, rooms}, &problem))) {
        assert_true(problem.text[0]);
        if (real->key[0])
            assert_null(strstr(problem.text, real->key));
        return false;
    }
    if (!address_is_same_place(&found, real) || strcmp(found.key, real->key) != 0 ||
        strcmp(found.pin, real->pin) != 0)
        fail_msg("%s@%s:%d+%s/%s was read from: %s", found.key, found.host, found.port, found.pin,
                 found.room, text);
    return true;
}

static void try_damaged(Address (*make)(Rng *))
{
    static void (*const damages[])(Rng *, Buffer *) = {surround, surround, break_line, escape};
    Rng rng = {18};
    int accepted = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Address real = make(&rng);
        Buffer text = {0};
        (rng_below(&rng, 2) ? address_write_invite : address_write)(&real, &text);
        assert_true(try_invite(&real, text.bytes));
        for (int i = 0; i < COUNT_OF(damages); i++)
            if (rng_below(&rng, 2))
                damages[i](&rng, &text);
        accepted += try_invite(&real, text.bytes);
        buffer_free(&text);
    }
    print_message("%d of %d were accepted\n", accepted, TRIALS);
    assert_true(accepted > TRIALS * 9 / 10);
}

TEST(a_damaged_invite_leads_to_the_hosts_room_or_is_refused)
{
    try_damaged(any_address);
}

TEST(so_does_a_private_rooms)
{
    try_damaged(any_private_room);
}
