#include "client/model/address/address.h"

#include <ctype.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

static bool accept_text(const char *what, const char *text, int max_columns, char *out, size_t size,
                        Problem *problem)
{
    switch (text_accept(text, max_columns, out, size)) {
    case TEXT_OK:
        return true;
    case TEXT_BLANK:
        return problem_set(problem, "The %s is blank.", what);
    case TEXT_UNPRINTABLE:
        return problem_set(problem, "The %s must be printable UTF-8 text.", what);
    default:
        return problem_set(problem, "The %s is longer than %d columns.", what, max_columns);
    }
}

bool address_accept_room(const char *text, char room[ROOM_SIZE], Problem *problem)
{
    return accept_text("room's name", text, ROOM_COLUMNS, room, ROOM_SIZE, problem);
}

bool address_accept_name(const char *text, char name[NAME_SIZE], Problem *problem)
{
    return accept_text("name", text, NAME_COLUMNS, name, NAME_SIZE, problem);
}

static bool copy_span(char *out, size_t size, const char *text, size_t length)
{
    if (length >= size)
        return false;
    memcpy(out, text, length);
    out[length] = '\0';
    return true;
}

/* A name, an IPv4 address, or an IPv6 address with perhaps a zone. */
static bool is_host(const char *host)
{
    if (!strchr(host, ':'))
        return host[0] && !strchr(".-", host[0]) && !host[strspn(host, NAME_LETTERS)];
    const char *zone = host + strspn(host, "0123456789abcdefABCDEF:.");
    return !zone[0] || (zone[0] == '%' && !zone[1 + strspn(zone + 1, NAME_LETTERS)]);
}

/* Takes HOST[:PORT] apart in place. */
static bool parse_endpoint(char *text, Address *address, Problem *problem)
{
    char *host = text;
    char *port = strchr(text, ':');
    if (text[0] == '[') {
        char *bracket = strchr(++host, ']');
        if (!bracket || (bracket[1] && bracket[1] != ':'))
            return problem_set(problem, "An IPv6 address is written like [::1]:%d.", DEFAULT_PORT);
        *bracket = '\0';
        port = bracket[1] ? bracket + 1 : NULL;
    } else if (port && strchr(port + 1, ':')) {
        port = NULL; /* a bare IPv6 address */
    }
    int64_t number = DEFAULT_PORT;
    if (port) {
        *port = '\0';
        if (!parse_integer(port + 1, 1, UINT16_MAX, &number))
            return problem_set(problem, "The port must be a number from 1 to %d.", UINT16_MAX);
    }
    address->port = (int)number;
    if (!is_host(host) || !copy_span(address->host, HOST_SIZE, host, strlen(host)))
        return problem_set(problem, "An address is written like [KEY@]HOST[:PORT][+PIN][/ROOM].");
    return true;
}

/* Part of a pin is never enough, or a shorter one would be easier to forge. */
static bool parse_pin(const char *text, size_t length, Address *address, Problem *problem)
{
    if (length != PIN_SIZE - 1)
        return problem_set(problem,
                           "The pin after the + must have %d letters, and has %zu: copy the whole "
                           "invite again.",
                           PIN_SIZE - 1, length);
    for (size_t i = 0; i < length; i++)
        address->pin[i] = (char)tolower((unsigned char)text[i]);
    return !address->pin[strspn(address->pin, "abcdefghijklmnopqrstuvwxyz234567")] ||
           problem_set(problem, "The pin after the + may only have letters and the digits 2 to 7.");
}

static bool parse_key(const char *text, size_t length, Address *address, Problem *problem)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] <= ' ' || text[i] > '~')
            return problem_set(problem, "The key before the @ must be one word of ASCII.");
    return copy_span(address->key, SECRET_SIZE, text, length) ||
           problem_set(problem, "The key is longer than %d bytes.", SECRET_SIZE - 1);
}

bool address_parse(const char *text, Address *address, Problem *problem)
{
    *address = (Address){0};
    const char *at = strchr(text, '@');
    if (at && !parse_key(text, at - text, address, problem))
        return false;
    const char *host = at ? at + 1 : text;
    const char *plus = host + strcspn(host, "+/");
    const char *slash = plus + strcspn(plus, "/");
    char endpoint[ENDPOINT_SIZE];
    if (!copy_span(endpoint, sizeof endpoint, host, plus - host))
        return problem_set(problem, "The host's name is too long.");
    return parse_endpoint(endpoint, address, problem) &&
           (plus == slash || parse_pin(plus + 1, slash - plus - 1, address, problem)) &&
           (!slash[0] || !slash[1] || address_accept_room(slash + 1, address->room, problem));
}

Phrase address_endpoint(const Address *address)
{
    return phrase_format(strchr(address->host, ':') ? "[%s]:%d" : "%s:%d", address->host,
                         address->port);
}

void address_write(const Address *address, Buffer *out)
{
    bool needs_at = address->key[0] || strchr(address->room, '@');
    buffer_printf(out, "%s%s%s%s%s%s%s", address->key, needs_at ? "@" : "",
                  address_endpoint(address).text, address->pin[0] ? "+" : "", address->pin,
                  address->room[0] ? "/" : "", address->room);
}

const char *address_room(const Address *address)
{
    return address->room[0] ? address->room : DEFAULT_ROOM;
}

bool address_is_same_place(const Address *a, const Address *b)
{
    return strcmp(a->host, b->host) == 0 && a->port == b->port &&
           strcmp(address_room(a), address_room(b)) == 0;
}

void address_write_invite(const Address *address, Buffer *out)
{
    Address whole = *address;
    TEXT_COPY(whole.room, address_room(address));
    Buffer text = {0};
    address_write(&whole, &text);
    const char *word = text.bytes;
    /* Without quotes, a last dot or colon would pass for that of a sentence around it. */
    bool bare = !word[strspn(word, PLAIN_IN_A_SHELL)] && !strchr(".:", word[text.length - 1]);
    const char *quote = bare ? "" : "'";
    buffer_printf(out, INVITE_COMMAND "%s", quote);
    for (const char *next = word; *next; next++) {
        if (*next == '\'')
            buffer_append_text(out, "'\\'");
        buffer_append(out, next, 1);
    }
    buffer_append_text(out, quote);
    buffer_free(&text);
}
