#include "client/net/asker.h"

#include "common/base/moment.h"
#include "common/base/numbers.h"

enum {
    /* In play a line comes at least every 200 ms. If this much has passed, an answer can still
     * arrive before the prediction runs out. */
    QUIET_MS = 230,
    FETCH_GAP_MS = 50,
    CHECK_GAP_MS = 4000, /* keeps a NAT's mapping open, and lets the server forget what it sent */
    BACK_OFF = 8,        /* with no answers, a gap is the time without them, divided by this */
    GIVE_UP_MS = 10000,  /* after which it only checks */
    LOSSY_KEY_COPIES = 3,
    COPY_GAP_MS = 12,
    EARLIER_BYTES = 32, /* an ack before a key, which TLS may still be bringing */
    /* Each lost datagram adds to the time for which losses are remembered. So that time grows only
     * while more than one in two seconds is lost. */
    LOSS_MS = 2000,
    POOR_MEMORY_MS = LOSS_MEMORY_MS + 5000,
    LONGEST_MEMORY_MS = LOSS_MEMORY_MS + 10000,
    TLS_DEAD_MS = 3000,
    QUEUE_MS = 150, /* an answer that takes this much over the least is late */
    QUEUE_LASTS_MS = 250,
    NARROW_FACTOR = 200, /* the longer the queue, the longer until it risks another */
    LONGEST_NARROW_MS = 300000,
};

static bool is_answered(const Asker *asker, int64_t now_ms)
{
    return asker->repeater.newest_number > 0 &&
           (asker->unanswered_ms == 0 || now_ms - asker->unanswered_ms < GIVE_UP_MS);
}

static bool is_lossy(const Asker *asker, int64_t now_ms)
{
    return now_ms >= asker->narrow_until_ms &&
           (asker->server_saw_loss ||
            now_ms < max_int64(asker->lossy_until_ms, asker->repeater.stalled_until_ms));
}

Health asker_health(const Asker *asker, int64_t now_ms)
{
    if (!is_answered(asker, now_ms))
        return HEALTH_UNKNOWN;
    if (repeater_tls_stall_ms(&asker->repeater, now_ms) >= TLS_DEAD_MS)
        return HEALTH_TLS_DEAD;
    return asker->lossy_until_ms > now_ms + POOR_MEMORY_MS ? HEALTH_POOR : HEALTH_GOOD;
}

void asker_note_sent(Asker *asker, Line bytes, bool is_urgent, int64_t now_ms)
{
    repeater_note_sent(&asker->repeater, bytes, is_answered(asker, now_ms));
    asker->is_unsettled = true;
    if (!is_urgent || !is_answered(asker, now_ms))
        return;
    asker->copies_left = is_lossy(asker, now_ms) ? LOSSY_KEY_COPIES : 1;
    asker->copy_at_ms = now_ms;
    asker->copy_bytes = bytes.length + EARLIER_BYTES;
}

static Line note_fresh(Asker *asker, Line fresh, int64_t now_ms)
{
    if (fresh.length > 0) {
        asker->quiet_at_ms = now_ms + QUIET_MS;
        asker->is_unsettled = true;
    }
    return fresh;
}

Line asker_take_tls(Asker *asker, Line bytes, int64_t now_ms)
{
    return note_fresh(asker, repeater_take_tls(&asker->repeater, bytes, now_ms), now_ms);
}

/* After a mere hold-up the late answers come together. Behind a queue they keep coming late. */
static void time_answer(Asker *asker, uint64_t number, int64_t now_ms)
{
    bool is_timed = asker->repeater.last_number - number < TIMED_DATAGRAMS;
    int64_t ms = is_timed ? now_ms - asker->sent_ms[number % TIMED_DATAGRAMS] : GIVE_UP_MS;
    asker->least_round_trip_ms = min_int64(asker->least_round_trip_ms, ms);
    if (ms <= asker->least_round_trip_ms + QUEUE_MS)
        asker->late_since_ms = NEVER_MS;
    else if (now_ms - QUEUE_LASTS_MS < asker->late_since_ms)
        asker->late_since_ms = min_int64(asker->late_since_ms, now_ms);
    else
        asker->narrow_until_ms = max_int64(
            asker->narrow_until_ms, now_ms + min_int64(NARROW_FACTOR * ms, LONGEST_NARROW_MS));
}

Line asker_take_datagram(Asker *asker, char *bytes, size_t length, int64_t now_ms)
{
    Repeater *repeater = &asker->repeater;
    Datagram datagram;
    uint64_t newest = repeater->newest_number;
    if (!repeater_open(repeater, bytes, length, &datagram, now_ms))
        return (Line){"", 0};
    Line fresh = note_fresh(asker, repeater_take_datagram(repeater, &datagram, now_ms), now_ms);
    if (datagram.number != repeater->newest_number)
        return fresh;
    if (newest > 0 && datagram.number > newest + 1)
        asker->lossy_until_ms =
            min_int64(max_int64(asker->lossy_until_ms, now_ms + LOSS_MEMORY_MS) + LOSS_MS,
                      now_ms + LONGEST_MEMORY_MS);
    asker->unanswered_ms = 0;
    asker->server_saw_loss = datagram.flags & DATAGRAM_SAW_LOSS;
    if (datagram.flags & DATAGRAM_ANSWERS) {
        time_answer(asker, datagram.challenge, now_ms);
    } else if (datagram.challenge != 0) { /* a new address, and so maybe another network */
        asker->least_round_trip_ms = INT64_MAX;
        asker->narrow_until_ms = 0;
        asker->challenge = datagram.challenge;
        asker->has_challenge = true;
    }
    asker->is_unsettled = now_ms < asker->quiet_at_ms || datagram.ack != repeater->sent ||
                          (uint32_t)(datagram.offset + datagram.load.length) != repeater->received;
    return fresh;
}

/* From when it asks for what it lacks. */
static int64_t fetching_from_ms(const Asker *asker, int64_t now_ms)
{
    if (!asker->is_unsettled || !is_answered(asker, now_ms) || now_ms < asker->narrow_until_ms)
        return NEVER_MS;
    return is_lossy(asker, now_ms) ? 0 : asker->quiet_at_ms;
}

static int64_t ask_at_ms(const Asker *asker, int64_t now_ms)
{
    if (asker->quiet_at_ms == 0) /* the server may not have its keys yet */
        return NEVER_MS;
    if (asker->has_challenge || asker->asked_ms == 0)
        return now_ms;
    int64_t in_vain_ms = asker->unanswered_ms ? asker->asked_ms - asker->unanswered_ms : 0;
    int64_t fetch_ms = asker->asked_ms + max_int64(FETCH_GAP_MS, in_vain_ms / BACK_OFF);
    return min_int64(max_int64(fetch_ms, fetching_from_ms(asker, now_ms)),
                     asker->asked_ms + CHECK_GAP_MS);
}

int64_t asker_advance(Asker *asker, int64_t now_ms)
{
    bool copies = asker->copies_left > 0 && now_ms >= asker->copy_at_ms;
    bool asks = now_ms >= ask_at_ms(asker, now_ms);
    Datagram head = {.challenge = asker->challenge};
    if (asks) {
        head.flags = DATAGRAM_ASKS;
        head.flags |= now_ms >= fetching_from_ms(asker, now_ms) ? DATAGRAM_FETCHES : 0;
        asker->asked_ms = now_ms;
        asker->sent_ms[(asker->repeater.last_number + 1) % TIMED_DATAGRAMS] = now_ms;
        asker->unanswered_ms = asker->unanswered_ms ? asker->unanswered_ms : now_ms;
        asker->has_challenge = false;
    }
    if (copies) {
        asker->copies_left--;
        asker->copy_at_ms = now_ms + COPY_GAP_MS;
    }
    bool repeats_all = head.flags & DATAGRAM_FETCHES || (copies && is_lossy(asker, now_ms));
    if (copies || asks)
        repeater_send(&asker->repeater, head, repeats_all ? SIZE_MAX : copies * asker->copy_bytes,
                      asker->sink, now_ms);
    return min_int64(ask_at_ms(asker, now_ms),
                     asker->copies_left > 0 ? asker->copy_at_ms : NEVER_MS);
}
