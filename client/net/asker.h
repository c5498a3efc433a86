/* The client's side of the datagrams: it decides when they are sent, and the server only answers.
 * On a clean connection that is once for each key, and a check every few seconds. When the server's
 * lines are overdue, or packets have been lost of late, it asks many times a second for what TLS
 * has not brought. It does no I/O: after any call here, call asker_advance. */
#pragma once

#include "protocol/repeater.h"

typedef enum {
    HEALTH_UNKNOWN, /* no datagrams come back */
    HEALTH_GOOD,
    HEALTH_POOR,     /* they are lost often */
    HEALTH_TLS_DEAD, /* only datagrams get through, as after a change of address */
} Health;

enum { TIMED_DATAGRAMS = 64 };

/* Starts zeroed, but for the repeater's keys and the sink. */
typedef struct {
    Repeater repeater;
    DatagramSink sink;
    uint64_t challenge; /* the server's last, which every datagram gives back */
    bool has_challenge; /* that is yet to be given back */
    bool is_unsettled;  /* bytes have passed since an answer showed that neither side lacks any */
    bool server_saw_loss;
    int64_t lossy_until_ms; /* by the server's datagrams that did not come */
    int copies_left;        /* of the last key */
    int64_t copy_at_ms;
    size_t copy_bytes;   /* all that a copy needs on a clean connection */
    int64_t quiet_at_ms; /* when the server's next line is overdue; 0 before its first */
    int64_t asked_ms;
    int64_t unanswered_ms;            /* since when it has asked in vain, or 0 */
    int64_t sent_ms[TIMED_DATAGRAMS]; /* a ring, by number */
    int64_t least_round_trip_ms;
    int64_t late_since_ms;   /* since when every answer has been late */
    int64_t narrow_until_ms; /* for which repeats would only lengthen a queue */
} Asker;

/* Call it with all that is given to TLS. */
void asker_note_sent(Asker *asker, Line bytes, bool is_urgent, int64_t now_ms);
/* These two return the bytes that are new to the stream. */
Line asker_take_tls(Asker *asker, Line bytes, int64_t now_ms);
Line asker_take_datagram(Asker *asker, char *bytes, size_t length, int64_t now_ms);
/* Sends what is due, and returns when to call it next. */
int64_t asker_advance(Asker *asker, int64_t now_ms);

Health asker_health(const Asker *asker, int64_t now_ms);
