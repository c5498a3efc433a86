/* The server's side of one connection's datagrams. It has no timer: it answers the client's, and
 * repeats its own lines while the client keeps asking for that. It does no I/O.
 *
 * Anybody can put another's address on a datagram. So an address is sent only a challenge, which is
 * never longer than the datagram that it answers, until that challenge has come back from it. */
#pragma once

#include "common/base/rate_limiter.h"
#include "common/system/endpoint.h"
#include "protocol/repeater.h"

/* Starts zeroed, but for the first two and the repeater's keys. */
typedef struct {
    void (*send)(void *context, const Endpoint *to, const char *bytes, size_t length);
    void *context;
    Repeater repeater;
    Endpoint proved, claimed;
    uint64_t challenge; /* that `claimed` was sent */
    int64_t repeats_until_ms;
    RateLimiter datagrams;
} Answerer;

/* Call it with all that is given to TLS. */
void answerer_note_sent(Answerer *answerer, Line bytes, int64_t now_ms);
/* If this returns true, take the datagram from the repeater or leave it, and then answer it. */
bool answerer_open(Answerer *answerer, char *bytes, size_t length, Datagram *datagram,
                   int64_t now_ms);
void answerer_answer(Answerer *answerer, const Endpoint *from, const Datagram *datagram,
                     int64_t now_ms);
