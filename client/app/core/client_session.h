/* One person's presence in a room: a Client, joined to its connection and to its seat's file. */
#pragma once

#include "client/app/core/seat_keeper.h"
#include "client/model/sync/client.h"
#include "client/net/channel.h"

typedef struct {
    Address address; /* gains the pin that the server proves */
    bool remembers_pin;
    bool remembers_seat;
    bool takes_any_name; /* of a remembered seat */
} AttendanceTerms;

typedef struct {
    AttendanceTerms terms;
    Client client;

    /* The rest is private. */
    uv_loop_t *loop;
    char name[NAME_SIZE];
    bool owes_hello;  /* which waits for a remembered token */
    SeatKeeper *seat; /* or NULL */
    Channel *channel;
} Attendance;

/* The greeting's key and room are filled in. */
void attendance_start(Attendance *attendance, uv_loop_t *loop, const AttendanceTerms *terms,
                      Greeting greeting);
/* Does all that is due, and returns when to call it next. It dials only if it `may_dial`. */
int64_t attendance_advance(Attendance *attendance, bool may_dial, int64_t now_ms);
void attendance_end(Attendance *attendance);
