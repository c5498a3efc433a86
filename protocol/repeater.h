/* Repeats by datagram what a TLS connection carries, so that a lost packet holds nothing up.
 *
 * Each direction is one stream of bytes, and TLS always carries all of it. A datagram carries the
 * part that has not been acknowledged. The receiver takes each byte from whichever brings it first,
 * so its owner gets the stream once and in order, and can't tell which way it came.
 *
 * This is the part that both sides share. It does no I/O, and does not decide when to send. */
#pragma once

#include "common/base/buffer.h"
#include "protocol/datagram.h"

enum { LOSS_MEMORY_MS = 20000 }; /* losses come in spells */

enum { RESUMPTION_MARK = 0x01, RESUMPTION_BYTES = 1 + DATAGRAM_OVERHEAD_BYTES };

/* Where datagrams go. One may be lost, so nothing is returned. */
typedef struct {
    void (*send)(void *context, const char *bytes, size_t length);
    void *context;
} DatagramSink;

/* Starts zeroed, but for `keys`. */
typedef struct {
    DatagramKeys keys;

    uint64_t last_number;
    uint32_t sent;
    Buffer unacked;        /* the end of what was sent */
    int64_t paid_until_ms; /* for the bytes that it has repeated */

    uint64_t newest_number, seen; /* bit N of `seen` is the number N before the newest */
    uint32_t received;
    size_t ahead;             /* how many of those bytes TLS has yet to bring */
    int64_t tls_since_ms;     /* while `ahead`, since when TLS has brought nothing */
    int64_t stalled_until_ms; /* for which TLS is said to have lost a packet of late */
} Repeater;

void repeater_free(Repeater *repeater);

/* Call it with all that is given to TLS. Unless it `keeps` the bytes, it can never repeat them. */
void repeater_note_sent(Repeater *repeater, Line bytes, bool keeps);
/* Sends `head` with the numbers filled in, and with as many of the last `repeated` bytes as are
 * unacknowledged. Those may take several datagrams. */
void repeater_send(Repeater *repeater, Datagram head, size_t repeated, DatagramSink sink,
                   int64_t now_ms);

/* As datagram_open, but false too for one that has been opened before. */
bool repeater_open(Repeater *repeater, char *bytes, size_t length, Datagram *datagram,
                   int64_t now_ms);
static inline bool repeater_has_news(const Repeater *repeater, const Datagram *datagram)
{
    return (uint32_t)(repeater->received - datagram->offset) < datagram->load.length;
}
/* These two return the part that is new, which may be empty. A datagram need not be taken. */
Line repeater_take_datagram(Repeater *repeater, const Datagram *datagram, int64_t now_ms);
Line repeater_take_tls(Repeater *repeater, Line bytes, int64_t now_ms);

/* A new TLS connection can take over both streams. Each side begins it with a resumption, which is
 * good only for the connection that has that `id`, and goes on with what is unacknowledged. */
void repeater_write_resumption(const Repeater *repeater, uint64_t id, Buffer *out);
/* Takes the other side's off the front of `bytes`. False if it is not genuine, or leaves a gap. */
bool repeater_resume(Repeater *repeater, uint64_t id, Line *bytes);

/* For how long TLS has brought nothing, while datagrams have brought more. */
static inline int64_t repeater_tls_stall_ms(const Repeater *repeater, int64_t now_ms)
{
    return repeater->ahead > 0 ? now_ms - repeater->tls_since_ms : 0;
}
