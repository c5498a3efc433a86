/* Datagrams at both ends: any bytes from a stranger, and any fields from a peer that has the keys.
 * An address that has not been proved is never sent more than it sent.
 *
 * Each piece of the input is a byte of choices, a byte of length, and that many bytes. */
#include <assert.h>
#include <string.h>

#include "tests/support/datagram_path.h"

enum { IS_TO_CLIENT = 1, IS_SEALED = 2, IS_FROM_AFAR = 4, IS_TLS = 8, IS_SENT = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void deliver(void *delivered, Way way, Line fresh)
{
    (void)way;
    buffer_append(delivered, fresh.text, fresh.length);
}

/* Small numbers, which are the ones that can match. */
static void seal(const DatagramPath *path, Packet *packet, Line bytes)
{
    enum { FIELDS = 5 };
    const uint8_t *field = (const uint8_t *)bytes.text;
    if (bytes.length < FIELDS)
        return;
    Datagram datagram = {field[0],
                         field[1],
                         field[2] ? path->asker.challenge : 0,
                         (uint32_t)(field[3] - 32),
                         (uint32_t)(field[4] - 32),
                         {bytes.text + FIELDS, bytes.length - FIELDS}};
    const Repeater *sender =
        packet->way == TO_CLIENT ? &path->answerer.repeater : &path->asker.repeater;
    packet->length = datagram_seal(&sender->keys, &datagram, packet->bytes);
}

static void take_piece(DatagramPath *path, unsigned choices, Line bytes)
{
    Packet packet = {choices & IS_TO_CLIENT,
                     choices & IS_FROM_AFAR ? datagram_path_address(9, 9) : path->client,
                     .length = bytes.length};
    Repeater *receiver = packet.way == TO_CLIENT ? &path->asker.repeater : &path->answerer.repeater;
    memcpy(packet.bytes, bytes.text, bytes.length);
    if (choices & IS_SEALED)
        seal(path, &packet, bytes);
    int64_t answered = path->bytes[TO_CLIENT];
    uint32_t received = receiver->received;
    if (choices & IS_SENT && packet.way == TO_CLIENT)
        answerer_note_sent(&path->answerer, bytes, path->now_ms);
    else if (choices & IS_SENT)
        asker_note_sent(&path->asker, bytes, choices & IS_SEALED, path->now_ms);
    else if (choices & IS_TLS)
        deliver(path->owner, packet.way,
                packet.way == TO_CLIENT ? asker_take_tls(&path->asker, bytes, path->now_ms)
                                        : repeater_take_tls(receiver, bytes, path->now_ms));
    else
        datagram_path_inject(path, packet);
    if (choices & IS_TLS)
        assert(!repeater_resume(receiver, 1, &(Line){packet.bytes, packet.length}));
    if (choices & (IS_SENT | IS_TLS))
        return;
    answered = path->bytes[TO_CLIENT] - answered;
    assert(choices & IS_SEALED || (answered == 0 && receiver->received == received));
    assert(!(choices & IS_FROM_AFAR) || answered <= (int64_t)packet.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    DatagramPath path;
    Buffer delivered = {0};
    datagram_path_open(&path, 1, 1000);
    path.deliver = deliver;
    path.owner = &delivered;
    for (; size >= 2 && data[1] <= size - 2; size -= 2 + data[1], data += 2 + data[1]) {
        take_piece(&path, data[0], (Line){(const char *)data + 2, data[1]});
        datagram_path_run(&path, path.now_ms + (data[0] >> 5) * (data[0] >> 5) * INT64_C(20));
    }
    assert(delivered.length == path.asker.repeater.received + path.answerer.repeater.received);
    buffer_free(&delivered);
    datagram_path_free(&path);
    return 0;
}
