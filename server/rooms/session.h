/* One connection's conversation: lines in, lines out, and its end. It knows which room it is in,
 * but does nothing to that room. */
#pragma once

#include "common/base/list.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"
#include "server/rooms/addresses.h"
#include "server/rooms/brought_maze.h"
#include "server/rooms/env.h"

typedef struct Hub Hub;
typedef struct Room Room;
typedef struct Session Session;

typedef enum {
    SESSION_GREETING,
    SESSION_WRONG_KEY, /* to be refused, after a delay */
    SESSION_AWAITING_SCORES,
    SESSION_KNOCKING, /* at its room, which it is not yet in */
    SESSION_JOINED,
    SESSION_ENDED,
} SessionStage;

typedef enum {
    FEED_LIVE,
    FEED_NEEDS_SNAPSHOT,
    FEED_STALLED,    /* too far behind with its acks */
    FEED_OVERFLOWED, /* too much is queued; the sweep ends it */
} FeedState;

struct Session {
    Hub *hub;
    Env *env;
    void *link;
    SessionStage stage;
    int64_t deadline_ms;
    PeerAddresses *addresses;
    PeerAddress *address; /* NULL once ended */
    ListLink in_hub;

    LineReader reader;
    ClientMessage *held; /* owned; read, but waiting for its turn, with all that follows it */
    ListLink in_queue;   /* while it has one */
    Allowance lines, pings, talk, settings, mazes;

    Room *room;       /* or NULL */
    ListLink in_room; /* among its sessions, or its knocks */
    int visit;        /* names a spectator or a knock within the room */
    int seat;         /* NOBODY for a spectator */
    FeedState feed;
    bool acks, overlay, courses;
    int acked_tick, sent_tick, heard_tick;
    MazeUpload upload;
    int scores_page; /* that it asked for */
    char name[NAME_SIZE];
    char companion[NAME_SIZE]; /* who was named in its knock, until that one has come in */
};

Session *session_new(Env *env, void *link, PeerAddresses *addresses, const char *address,
                     Distance distance);
/* It has a place in a room, and from now on counts as a client. */
void session_let_in(Session *session);
/* It must have ended, and be in no list. */
void session_free(Session *session);

void session_feed(Session *session, const char *bytes, size_t length);
/* False when there is none for now. A bad line ends the session. */
bool session_next_message(Session *session, ClientMessage *message);
/* Ends it if it has been silent or unread for too long. */
void session_check_deadline(Session *session);

void session_send_line(Session *session, const Buffer *line);
void session_send(Session *session, const ServerMessage *message);
/* Turns one request down, and carries on. */
void session_refuse(Session *session, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
/* Says why, and ends. */
void session_fail(Session *session, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
/* Has the connection closed. Whoever ends a session that is in a room also takes it out. */
void session_end(Session *session);
/* Ends it because the connection is gone. */
void session_lose(Session *session);
