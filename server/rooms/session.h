/* One connection's conversation. A seat (seats.h) outlives it. */
#pragma once

#include "common/base/problem.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"
#include "server/rooms/hub_private.h"

typedef enum {
    SESSION_GREETING,
    SESSION_HELD,      /* its address tried a wrong key, so its own greeting waits its turn */
    SESSION_WRONG_KEY, /* to be refused, after a delay */
    SESSION_AWAITING_SCORES,
    SESSION_JOINED,
    SESSION_ENDED,
} SessionStage;

typedef enum {
    FEED_LIVE,
    FEED_NEEDS_SNAPSHOT,
    FEED_STALLED,    /* too far behind with its acks */
    FEED_OVERFLOWED, /* too much is queued; the sweep ends it */
} Feed;

struct Session {
    Hub *hub;
    void *link;
    SessionStage stage;
    Feed feed;
    bool acks, overlay;
    int acked_tick, sent_tick;
    LIST_ENTRY(Session) roommates;
    Room *room;
    int seat; /* NOBODY for a spectator */
    int64_t deadline_ms;
    Allowance lines, talk, settings;
    LineReader reader;
    Address *address; /* NULL once ended */
    ClientMessage *held_greeting;
    LIST_ENTRY(Session) siblings;
    char name[NAME_SIZE];
};

Session *session_new(Hub *hub, void *link, const char *address);
void session_free(Session *session);

void session_feed(Session *session, const char *bytes, size_t length);
/* False when there is none for now. A bad line ends the session. */
bool session_next_message(Session *session, ClientMessage *message);
void session_check_deadline(Session *session);

void session_send_line(Session *session, const Buffer *line);
void session_send(Session *session, const ServerMessage *message);
/* Turns one request down, and carries on. */
void session_refuse(Session *session, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
/* Says why, and ends. */
void session_fail(Session *session, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
/* Leaves its room, where its seat is held, and has the connection closed. */
void session_end(Session *session);
