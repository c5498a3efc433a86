#include "protocol/lan.h"

#include <limits.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

enum { MAX_ROOMS = 16 };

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

static void room_format(Json *json, RoomSummary *room)
{
    json_text(json, "name", room->name, ROOM_SIZE);
    json_optional_text(json, "leader", room->leader, NAME_SIZE);
    JSON_WORD_OR(json, "phase", room->phase, phase_names, PHASE_PLAYING);
    json_int(json, "players", &room->players, 0, MAX_PLAYERS);
    json_int(json, "level", &room->level, 0, INT_MAX);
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
    RoomList *list = &answer->rooms;
    json_int(json, "total", &list->total, 0, INT_MAX);
    Json items = json_array(json, "rooms", &list->count, MAX_ROOMS);
    if (json_reading(json))
        list->rooms = alloc_zeroed(list->count, sizeof *list->rooms);
    for (int i = 0; i < list->count; i++) {
        Json fields = json_object(&items, "rooms");
        room_format(&fields, &list->rooms[i]);
    }
}

void lan_write_answer(LanAnswer answer, Buffer *out)
{
    answer.rooms.count = min_int(answer.rooms.count, MAX_ROOMS);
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
