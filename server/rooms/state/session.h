/* One connection's conversation: lines in, lines out, and its end. It knows which room it is in,
 * but does nothing to that room. */
#pragma once

#include "common/base/list.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"
#include "server/rooms/core/addresses.h"
#include "server/rooms/core/env.h"
#include "server/rooms/match/brought_maze.h"
#include "server/rooms/state/backlog.h"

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
} SessionStatus;

typedef enum {
    FEED_LIVE,
    FEED_NEW, /* nothing may come between a welcome and its snapshot */
    FEED_NEEDS_SNAPSHOT,
    FEED_STALLED,    /* too far behind with its acks */
    FEED_OVERFLOWED, /* too much is queued; the sweep ends it */
} FeedState;

struct Session {
    Hub *hub;
    Env *env;
    void *connection;
    SessionStatus status;
    int64_t deadline_ms;
    PeerAddresses *addresses;
    PeerAddress *address;
    ListNode in_hub;

    LineReader reader;
    RateLimiter lines, pings, settings;
    RateLimiter costly_changes; /* brought mazes and new keys */

    /* See scheduler.h. */
    Backlog backlog;
    int64_t retry_ms; /* before which its greeting can't be served */
    bool is_query, has_waited;
    bool is_paused, has_prepaid_read;
    bool is_ssh; /* it waits to be handed to a process, and not to be read */
    ListNode in_queue;
    Budget own_requests, own_reading;
    Budget stand_in; /* replaces its address's budget if addresses have no limits */

    Room *room;       /* or NULL */
    ListNode in_room; /* among its sessions, or its knocks */
    int visitor_id;   /* names a spectator or a knock within the room */
    int seat;         /* NOBODY for a spectator */
    FeedState feed;
    bool acks, overlay, wants_deltas, shows_cards;
    bool is_encrypted;
    char room_key[ROOM_KEY_SIZE]; /* of the private room that its hello is for, or empty */
    bool store_knows_key;
    bool is_host, has_spoken;
    int acked_tick, sent_tick, heard_tick, plans_tick;
    MazeUpload upload;
    int scores_page; /* that it asked for */
    char name[NAME_SIZE];
    char companion[NAME_SIZE]; /* who was named in its knock, until that one has come in */
};

Session *session_new(Env *env, void *connection, PeerAddresses *addresses, const char *address,
                     Distance distance);
/* It has a place in a room, and from now on counts as a client. */
void session_let_in(Session *session);
/* Whether that address, which need not be the session's, has all the clients that one may have. */
static inline bool session_finds_full(const Session *session, const PeerAddress *address)
{
    int most = session->env->config.max_per_address;
    return most > 0 && address->clients >= most;
}
/* Swaps their connections and addresses, and ends the newcomer. */
void session_move(Session *session, Session *newcomer);
/* It must have ended, and be in no list. */
void session_free(Session *session);

static inline bool session_is_listening(const Session *session)
{
    return session->status == SESSION_GREETING || session->status == SESSION_JOINED;
}

/* Whether it has a line that is not blank. One that breaks a limit ends the session. */
bool session_next_line(Session *session, Line *line);
/* A bad line ends the session. */
bool session_decode(Session *session, Line line, ClientMessage *message);
/* Ends it if it has been silent or unread for too long. */
void session_check_deadline(Session *session);

/* Work is paid for by the address that causes it. `own` may name one of the session's small
 * budgets, which pays as long as it lasts, so that a quiet client is served beside a loud
 * neighbour. */
bool session_can_afford(Session *session, const Budget *own, Priority priority);
/* Charges it with the work that was done since the last charge. */
void session_charge(Session *session, Budget *own);

void session_send_line(Session *session, const Buffer *line);
void session_send(Session *session, const ServerMessage *message);
/* Sends the error. Unless its code is one of those that are not fatal, the session then ends. */
void session_fail(Session *session, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
/* The seconds for which that sanction on that address would still hold for the session, or 0. */
int64_t session_sanctioned_s(const Session *session, const char *address, Sanction sanction);
/* If the session's address is under that sanction, this tells the client and returns true. A ban
 * also ends the session. A host is exempt. `former` is another address that counts too, or NULL. */
bool session_refuse_for(Session *session, Sanction sanction, const char *former);
/* Asks for the connection to be closed. If the session is in a room, the caller must also take it
 * out. */
void session_end(Session *session);
/* Ends it because the connection is gone. */
void session_lose(Session *session);
