/* Any datagram is refused, or is an answer of printable text that can be passed on within the
 * limit. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "protocol/lan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_printable(const char *text)
{
    char printable[ROOM_SIZE + NAME_SIZE];
    text_sanitize(text, printable, sizeof printable);
    assert(strcmp(printable, text) == 0);
}

static void check_answer(const LanAnswer *answer)
{
    for (int i = 0; i < answer->rooms.count; i++) {
        check_printable(answer->rooms.rooms[i].name);
        check_printable(answer->rooms.rooms[i].leader);
    }
    Buffer written = {0};
    LanAnswer again;
    lan_write_answer(*answer, &written);
    assert(lan_read_answer(written.bytes, written.length, &again));
    assert(again.port == answer->port && strcmp(again.pin, answer->pin) == 0);
    assert(again.rooms.count > 0 || answer->rooms.count == 0);
    free(again.rooms.rooms);
    buffer_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer datagram = {0};
    buffer_reserve(&datagram, size);
    buffer_commit(&datagram, 0);
    buffer_append(&datagram, (const char *)data, size);
    LanAnswer answer;
    bool is_answer = lan_read_answer(datagram.bytes, size, &answer);
    if (is_answer)
        check_answer(&answer);
    free(answer.rooms.rooms);
    while (datagram.length < LAN_DATAGRAM_BYTES)
        buffer_append_text(&datagram, " ");
    /* Otherwise two servers could answer each other for ever. */
    assert(!lan_read_search(datagram.bytes, datagram.length) || !is_answer);
    buffer_free(&datagram);
    return 0;
}
