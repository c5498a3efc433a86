#include "protocol/lan.h"

#include <string.h>

#include "common/base/numbers.h"

enum { MOST_ROOMS_THAT_FIT = 12 };

static void heading_format(Json *json, const char *type)
{
    json_word(json, "type", 0, &type, 1);
    json_int(json, "protocol", &(int){PROTOCOL_VERSION}, PROTOCOL_VERSION, PROTOCOL_VERSION);
}

static void search_format(Json *json, void *nothing)
{
    (void)nothing;
    heading_format(json, "search");
}

void lan_write_search(Buffer *out)
{
    buffer_clear(out);
    json_write(search_format, NULL, out);
    while (out->length < LAN_DATAGRAM_BYTES)
        buffer_append_text(out, " ");
}

bool lan_read_search(const char *datagram, size_t length)
{
    return length == LAN_DATAGRAM_BYTES &&
           json_read(datagram, length, search_format, NULL, &(Problem){""});
}

static void answer_format(Json *json, void *value)
{
    LanAnswer *answer = value;
    heading_format(json, "games");
    json_int(json, "port", &answer->port, 1, UINT16_MAX);
    json_text(json, "pin", answer->pin, PIN_SIZE);
    json_require(json, strspn(answer->pin, "abcdefghijklmnopqrstuvwxyz234567") == PIN_SIZE - 1,
                 "pin", "a pin");
    json_bool(json, "knock", &answer->needs_knock);
    room_list_format(json, &answer->rooms);
}

void lan_write_answer(LanAnswer answer, Buffer *out)
{
    answer.rooms.count = min_int(answer.rooms.count, MOST_ROOMS_THAT_FIT);
    do {
        buffer_clear(out);
        json_write(answer_format, &answer, out);
    } while (out->length > LAN_DATAGRAM_BYTES && answer.rooms.count-- > 0);
}

bool lan_read_answer(const char *datagram, size_t length, LanAnswer *answer)
{
    *answer = (LanAnswer){0};
    return length <= LAN_DATAGRAM_BYTES &&
           json_read(datagram, length, answer_format, answer, &(Problem){""});
}
