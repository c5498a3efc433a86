#include "protocol/repeater.h"

#include <string.h>

#include "common/base/numbers.h"

enum {
    MAX_UNACKED_BYTES = 64 * 1024,
    IDLE_CAPACITY_BYTES = 1024, /* a buffer that a snapshot has stretched shrinks back */
    MAX_REPEATED_BYTES = 4 * DATAGRAM_LOAD_BYTES, /* at a time */
    /* A link that loses packets may be full, so repeats must not grow with the loss. */
    REPEATED_BYTES_PER_MS = 8,
    REPEAT_BURST_MS = 2000,
    WINDOW = 64,   /* a datagram that this many have overtaken is taken for a replay */
    STALL_MS = 60, /* TLS that is this far behind has lost a packet */
};

void repeater_free(Repeater *repeater)
{
    buffer_free(&repeater->unacked);
}

static void keep_last(Buffer *unacked, size_t length)
{
    if (length >= unacked->length)
        return;
    buffer_drop_front(unacked, unacked->length - length);
    if (unacked->capacity <= IDLE_CAPACITY_BYTES || unacked->capacity <= 4 * length)
        return;
    Buffer smaller = {0};
    buffer_append(&smaller, unacked->bytes, length);
    buffer_free(unacked);
    *unacked = smaller;
}

void repeater_note_sent(Repeater *repeater, Line bytes, bool keeps)
{
    repeater->sent += (uint32_t)bytes.length;
    if (keeps && repeater->unacked.length + bytes.length <= MAX_UNACKED_BYTES)
        buffer_append(&repeater->unacked, bytes.text, bytes.length);
    else
        buffer_free(&repeater->unacked);
}

static bool pay_for(Repeater *repeater, size_t length, int64_t now_ms)
{
    int64_t until_ms = max_int64(repeater->paid_until_ms, now_ms) +
                       (int64_t)(length + REPEATED_BYTES_PER_MS - 1) / REPEATED_BYTES_PER_MS;
    if (until_ms > now_ms + REPEAT_BURST_MS)
        return false;
    repeater->paid_until_ms = until_ms;
    return true;
}

void repeater_send(Repeater *repeater, Datagram head, size_t repeated, DatagramSink sink,
                   int64_t now_ms)
{
    const Buffer *unacked = &repeater->unacked;
    repeated = repeated < unacked->length ? repeated : unacked->length;
    size_t left = (size_t)min_int64((int64_t)repeated, MAX_REPEATED_BYTES);
    if (!pay_for(repeater, left, now_ms))
        repeated = left = 0;
    head.flags |= now_ms < repeater->stalled_until_ms ? DATAGRAM_SAW_LOSS : 0;
    head.ack = repeater->received;
    head.offset = repeater->sent - (uint32_t)repeated;
    head.load.text = left > 0 ? unacked->bytes + unacked->length - repeated : "";
    for (;;) {
        char sealed[MAX_DATAGRAM_BYTES];
        head.number = ++repeater->last_number;
        head.load.length = (size_t)min_int64((int64_t)left, DATAGRAM_LOAD_BYTES);
        size_t length = datagram_seal(&repeater->keys, &head, sealed);
        if (length > 0)
            sink.send(sink.context, sealed, length);
        left -= head.load.length;
        if (left == 0)
            return;
        head.offset += DATAGRAM_LOAD_BYTES;
        head.load.text += DATAGRAM_LOAD_BYTES;
        head.flags &= ~DATAGRAM_ASKS; /* one answer is enough */
    }
}

static bool mark_seen(Repeater *repeater, uint64_t number)
{
    if (number > repeater->newest_number) {
        uint64_t step = number - repeater->newest_number;
        repeater->seen = step < WINDOW ? repeater->seen << step : 0;
        repeater->newest_number = number;
    }
    uint64_t age = repeater->newest_number - number;
    if (age >= WINDOW || repeater->seen >> age & 1)
        return false;
    repeater->seen |= UINT64_C(1) << age;
    return true;
}

static void watch_tls(Repeater *repeater, int64_t now_ms)
{
    if (repeater_tls_stall_ms(repeater, now_ms) >= STALL_MS)
        repeater->stalled_until_ms = now_ms + LOSS_MEMORY_MS;
}

bool repeater_open(Repeater *repeater, char *bytes, size_t length, Datagram *datagram,
                   int64_t now_ms)
{
    if (!datagram_open(&repeater->keys, bytes, length, datagram) ||
        !mark_seen(repeater, datagram->number))
        return false;
    watch_tls(repeater, now_ms);
    /* An ack that is old, or that claims too much, leaves more than there is. */
    keep_last(&repeater->unacked, (uint32_t)(repeater->sent - datagram->ack));
    return true;
}

static Line take_after(Repeater *repeater, Line bytes, size_t known)
{
    if (known >= bytes.length)
        return (Line){"", 0};
    repeater->received += (uint32_t)(bytes.length - known);
    return (Line){bytes.text + known, bytes.length - known};
}

Line repeater_take_datagram(Repeater *repeater, const Datagram *datagram, int64_t now_ms)
{
    /* After a gap the difference wraps round, so nothing is taken. */
    Line fresh =
        take_after(repeater, datagram->load, (uint32_t)(repeater->received - datagram->offset));
    if (repeater->ahead == 0)
        repeater->tls_since_ms = now_ms;
    repeater->ahead += fresh.length;
    return fresh;
}

Line repeater_take_tls(Repeater *repeater, Line bytes, int64_t now_ms)
{
    watch_tls(repeater, now_ms);
    Line fresh = take_after(repeater, bytes, repeater->ahead);
    repeater->ahead -= bytes.length - fresh.length;
    repeater->tls_since_ms = now_ms;
    return fresh;
}

/* No datagram's number gets this high, so none that was overheard can pass for a resumption. */
static uint64_t resumption_number(uint64_t id)
{
    return id | UINT64_C(1) << 63;
}

void repeater_write_resumption(const Repeater *repeater, uint64_t id, Buffer *out)
{
    const Buffer *unacked = &repeater->unacked;
    Datagram head = {resumption_number(id), .offset = repeater->sent - (uint32_t)unacked->length};
    char sealed[1 + MAX_DATAGRAM_BYTES] = {RESUMPTION_MARK};
    buffer_append(out, sealed, 1 + datagram_seal(&repeater->keys, &head, sealed + 1));
    if (unacked->length > 0)
        buffer_append(out, unacked->bytes, unacked->length);
}

bool repeater_resume(Repeater *repeater, uint64_t id, Line *bytes)
{
    char sealed[DATAGRAM_OVERHEAD_BYTES];
    Datagram head;
    if (bytes->length < RESUMPTION_BYTES)
        return false;
    memcpy(sealed, bytes->text + 1, sizeof sealed);
    if (!datagram_open(&repeater->keys, sealed, sizeof sealed, &head) ||
        head.number != resumption_number(id) || repeater->received - head.offset > INT32_MAX)
        return false;
    repeater->ahead = repeater->received - head.offset;
    *bytes = (Line){bytes->text + RESUMPTION_BYTES, bytes->length - RESUMPTION_BYTES};
    return true;
}
