#include "server/net/answerer.h"

#include <uv.h>

enum { REPEAT_MS = 1000 }; /* after a fetch */

#define DATAGRAM_RATE ((Rate){.burst = 200, .refill_ms = 5})

typedef struct {
    const Answerer *answerer;
    const Endpoint *to;
} Delivery;

static void send_sealed(void *context, const char *bytes, size_t length)
{
    const Delivery *delivery = context;
    delivery->answerer->send(delivery->answerer->context, delivery->to, bytes, length);
}

static void send_to(Answerer *answerer, const Endpoint *to, Datagram head, bool repeats,
                    int64_t now_ms)
{
    repeater_send(&answerer->repeater, head, repeats ? SIZE_MAX : 0,
                  (DatagramSink){send_sealed, &(Delivery){answerer, to}}, now_ms);
}

void answerer_note_sent(Answerer *answerer, Line bytes, int64_t now_ms)
{
    /* A client that sends no datagrams costs no memory. */
    repeater_note_sent(&answerer->repeater, bytes, answerer->proved.any.sa_family != AF_UNSPEC);
    if (now_ms < answerer->repeats_until_ms)
        send_to(answerer, &answerer->proved, (Datagram){0}, true, now_ms);
}

bool answerer_open(Answerer *answerer, char *bytes, size_t length, Datagram *datagram,
                   int64_t now_ms)
{
    return repeater_open(&answerer->repeater, bytes, length, datagram, now_ms) &&
           rate_limiter_take(&answerer->datagrams, DATAGRAM_RATE, now_ms);
}

/* Returns whether the address has been proved, by this datagram or before. */
static bool prove(Answerer *answerer, const Endpoint *from, const Datagram *datagram,
                  int64_t now_ms)
{
    if (endpoint_equal(from, &answerer->proved))
        return true;
    if (!endpoint_equal(from, &answerer->claimed)) {
        if (uv_random(NULL, NULL, &answerer->challenge, sizeof answerer->challenge, 0, NULL) != 0)
            return false;
        answerer->claimed = *from;
    } else if (datagram->challenge == answerer->challenge) {
        answerer->proved = *from;
        answerer->claimed = (Endpoint){0};
        return true;
    }
    send_to(answerer, from, (Datagram){.challenge = answerer->challenge}, false, now_ms);
    return false;
}

void answerer_answer(Answerer *answerer, const Endpoint *from, const Datagram *datagram,
                     int64_t now_ms)
{
    /* One that was overtaken may come from an address that the client has left. */
    bool is_stale = datagram->number != answerer->repeater.newest_number &&
                    !endpoint_equal(from, &answerer->proved);
    if (is_stale || !prove(answerer, from, datagram, now_ms))
        return;
    bool fetches = datagram->flags & DATAGRAM_FETCHES;
    if (fetches)
        answerer->repeats_until_ms = now_ms + REPEAT_MS;
    if (datagram->flags & DATAGRAM_ASKS)
        send_to(answerer, from,
                (Datagram){.flags = DATAGRAM_ANSWERS, .challenge = datagram->number}, fetches,
                now_ms);
}
