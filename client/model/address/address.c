#include "client/model/address/address.h"

#include <ctype.h>
#include <string.h>

#include "common/base/text.h"
#include "protocol/room_names.h"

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
    address->port = DEFAULT_PORT;
    return host_port_parse(endpoint, address->host, &address->port, problem) &&
           (plus == slash || parse_pin(plus + 1, slash - plus - 1, address, problem)) &&
           (!slash[0] || !slash[1] || address_accept_room(slash + 1, address->room, problem));
}

Phrase address_endpoint(const Address *address)
{
    return host_port_text(address->host, address->port);
}

void address_write(const Address *address, Buffer *out)
{
    bool needs_at = address->key[0] || strchr(address->room, '@');
    buffer_printf(out, "%s%s%s%s%s%s%s", address->key, needs_at ? "@" : "",
                  address_endpoint(address).text, address->pin[0] ? "+" : "", address->pin,
                  address->room[0] ? "/" : "", address->room);
}

bool address_is_private(const Address *address)
{
    return room_name_of_key(address->key, (char[ROOM_SIZE]){0});
}

const char *address_room(const Address *address)
{
    return address->room[0] ? address->room : DEFAULT_ROOM;
}

bool address_is_same_server(const Address *a, const Address *b)
{
    return strcmp(a->host, b->host) == 0 && a->port == b->port;
}

bool address_is_same_place(const Address *a, const Address *b)
{
    if (!address_is_same_server(a, b) || address_is_private(a) != address_is_private(b))
        return false;
    return address_is_private(a) ? strncmp(a->key, b->key, ROOM_ID_LETTERS) == 0
                                 : strcmp(address_room(a), address_room(b)) == 0;
}

void address_write_invite(const Address *address, Buffer *out)
{
    Address whole = *address;
    TEXT_COPY(whole.room, address_is_private(address) ? "" : address_room(address));
    Buffer text = {0};
    address_write(&whole, &text);
    command_write_join(text.bytes, out);
    buffer_free(&text);
}
