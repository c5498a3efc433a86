/* What `pacmates-server admin` and a server say to each other. An order is one line of JSON. Its
 * reply is a line for each fact, so the replies of several servers can be read as one. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/lines.h"
#include "protocol/protocol.h"
#include "server/rooms/core/addresses.h"

#define FOREVER_S (INT64_C(1) << 52)

typedef enum {
    ORDER_WHO,
    ORDER_SAY,
    ORDER_SANCTION, /* imposes or lifts one */
    ORDER_LIST_SANCTIONS,
    ORDER_CLOSE,
    ORDER_FORGET,
    ORDER_METRICS,
    /* Servers may share a key file. So all of them are first told to replace the key, and only then
     * to read it. */
    ORDER_REPLACE_KEY,
    ORDER_READ_KEY,
    ORDER_NOTHING, /* only finds out whether a server runs */
} OrderKind;

typedef struct {
    OrderKind kind;
    char text[SENTENCE_SIZE]; /* a notice, or the name of a room or a person; may be empty */
    Sanction sanction;
    char address[PEER_ADDRESS_SIZE];
    int64_t until_s; /* since 1970; 0 lifts the sanction */
} Order;

/* Each has a name, a type and a help text, as Prometheus shows them. */
#define METRICS(ROW)                                                                               \
    ROW(players, gauge, "Connected players.")                                                      \
    ROW(spectators, gauge, "Connected spectators.")                                                \
    ROW(connections, gauge, "Open connections, admitted or not.")                                  \
    ROW(rooms, gauge, "Rooms that have somebody in them, or hold a seat.")                         \
    ROW(ticks_total, counter, "Ticks of all rooms together.")                                      \
    ROW(late_ticks_total, counter, "Ticks that began more than half a tick late.")                 \
    ROW(refusals_total, counter, "Errors sent to clients, by their code.")                         \
    ROW(received_bytes_total, counter, "Bytes of lines from clients, without encryption.")         \
    ROW(sent_bytes_total, counter, "Bytes of lines to clients, without encryption.")               \
    ROW(store_queue_length, gauge, "Requests that the store has yet to finish.")                   \
    ROW(store_failing, gauge, "1 while nothing can be saved.")

#define METRIC_ID(name, type, help) METRIC_##name,
typedef enum { METRICS(METRIC_ID) METRIC_COUNT } Metric;

typedef enum {
    FACT_SERVER,   /* begins a reply: the `address` at which it listens */
    FACT_PERSON,   /* `name`, `room` and `address`, with the role as `text` */
    FACT_SEAT,     /* the same of a seat that is being held */
    FACT_SANCTION, /* on `address`, until `number`; it was meant for `name` */
    FACT_SAMPLE,   /* `metric` is at `number`, for the reason in `text` if there is one */
    FACT_COUNT,    /* the order has reached `number` more people, rooms, scores or keys */
    FACT_PROBLEM,  /* `text` */
} FactKind;

typedef struct {
    FactKind kind;
    char name[NAME_SIZE], room[ROOM_SIZE], address[PEER_ADDRESS_SIZE];
    char text[sizeof(Problem)];
    int metric;
    int64_t number;
} Fact;

/* Both lines have a NUL at their length. */
bool order_read(Line line, Order *order, Problem *problem);
bool fact_read(Line line, Fact *fact, Problem *problem);
void order_write(Order *order, Buffer *out);
void fact_write(Fact *fact, Buffer *out);

/* A whole number of seconds, or one with s, m, h or d after it. */
bool duration_read(const char *text, int64_t *seconds);
