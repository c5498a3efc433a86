/* One person's presence in a room: a Client, joined to its connection and to its seat's file. */
#pragma once

#include "client/model/sync/client.h"
#include "client/net/stream.h"

typedef struct {
    Address address; /* gains the pin that the server proves, and the room and key that it gives */
    bool remembers_pin;
    bool remembers_seat;
    bool takes_any_name; /* a remembered seat may have another name */
} SessionConfig;

typedef struct SeatKeeper SeatKeeper;

typedef struct {
    SessionConfig config;
    Client client;
    bool is_cut_off; /* the caller may set it: nothing is sent, so the server finds the player away
                      */

    /* The rest is private. */
    uv_loop_t *loop;
    bool hello_pending; /* the hello waits until the seat's file is read */
    SeatKeeper *seat;   /* or NULL */
    Stream *stream;
} ClientSession;

/* The greeting's key, room and route are filled in. */
void client_session_start(ClientSession *session, uv_loop_t *loop, const SessionConfig *config,
                          Greeting greeting);
/* Does all that is due, and returns when to call it next. It dials only if it `may_dial`. */
int64_t client_session_advance(ClientSession *session, bool may_dial, int64_t now_ms);
void client_session_end(ClientSession *session);
