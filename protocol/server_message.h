/* Messages from the server to a client. Decoding checks every type, range and text, so what it
 * returns is safe to print. The caller must still check that a position lies on the present maze.
 */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "common/base/lines.h"
#include "common/base/problem.h"
#include "protocol/delta.h"
#include "protocol/journey_plan.h"
#include "protocol/protocol.h"
#include "protocol/reports.h"
#include "protocol/state.h"

enum { MAX_MAZE_CHOICES = 100, MAX_TEAM_MAZES = 16 };

typedef enum {
    SERVER_TICK,
    SERVER_DELTA,
    SERVER_SNAPSHOT,
    SERVER_PLANS, /* follows each state line, for clients that turned the overlay on */
    SERVER_WELCOME,
    SERVER_ERROR,
    SERVER_PONG,
    SERVER_HEARTBEAT,
    SERVER_CHAT,
    SERVER_CALLOUT,
    SERVER_SAYS,     /* a bot answers, or asks for something */
    SERVER_NOTICE,   /* a sentence for the room, such as who joined */
    SERVER_MAZE,     /* answers fetch_maze */
    SERVER_ROOM_KEY, /* the private room has a new key */
    SERVER_ROOMS,
    SERVER_SCORES,
    SERVER_STATUS,
    SERVER_UNKNOWN,
} ServerMessageType;

typedef enum {
    ERROR_BAD_MESSAGE,
    ERROR_BAD_VERSION,
    ERROR_BAD_KEY,
    ERROR_LINE_TOO_LONG,
    ERROR_FLOOD,
    ERROR_TIMEOUT,     /* worth reconnecting after, like the next two */
    ERROR_TOO_SLOW,    /* too much output was queued */
    ERROR_SHUTDOWN,    /* the room is saved for the server's return */
    ERROR_SERVER_FULL, /* of clients or of rooms */
    ERROR_ADDRESS_LIMIT,
    ERROR_ROOM_FULL,
    ERROR_REPLACED, /* another connection took the seat with its token */
    ERROR_KICKED,
    ERROR_BANNED, /* by the server's operator */
    ERROR_IDLE,
    ERROR_CLOSED, /* the host or the operator ended the game for good */
    ERROR_STORAGE,
    ERROR_NEEDS_TLS,
    ERROR_NOT_ADMITTED, /* a knock was turned down, or nobody answered it */
    ERROR_OUTDATED,     /* the client can't follow the room's game */
    ERROR_UNKNOWN_TYPE, /* not fatal, like the next three */
    ERROR_NOT_ALLOWED,
    ERROR_TOO_FAST,
    ERROR_BAD_MAZE,
    ERROR_OTHER,
} ErrorCode;
extern const char *const error_code_names[ERROR_OTHER];

typedef struct {
    ErrorCode code;
    char message[SENTENCE_SIZE];
    bool fatal;
} ServerError;

typedef struct {
    int protocol;            /* if it is not PROTOCOL_VERSION, nothing else was read */
    int id;                  /* NOBODY for a spectator */
    char token[SECRET_SIZE]; /* any bytes: never print it */
    char room[ROOM_SIZE];
    int tick_hz, unit;
    int maze_count;
    char mazes[MAX_MAZE_CHOICES][MAZE_NAME_SIZE]; /* what `settings` may choose */
    int team_maze_count;
    char team_mazes[MAX_TEAM_MAZES][MAZE_NAME_SIZE]; /* what it may also choose for `teamwork` */
    bool fixed_maze;              /* the server plays one maze, and no mode with its own */
    char room_key[ROOM_KEY_SIZE]; /* empty unless the room is private */
    bool lockstep;                /* a room ticks as soon as its players have acked */
    char ssh[FINGERPRINT_SIZE];   /* empty unless ssh guests can reach the room */
    JourneyPlan journey;
} Welcome;

typedef struct {
    int count;
    GhostPlan *plans; /* owned after decoding */
} PlanList;

typedef struct {
    ServerMessageType type;
    union {
        WireState tick;
        Delta delta;
        Snapshot snapshot;
        PlanList plans;
        Welcome welcome;
        ServerError error;
        int pong_id;
        struct {
            int id; /* NOBODY for a spectator */
            char name[NAME_SIZE];
            char text[CHAT_SIZE];
        } chat;
        struct {
            int id;
            Callout kind;
        } callout;
        struct {
            int id;
            char text[NAME_SIZE];
            WireOrder order;
        } says;
        char notice[SENTENCE_SIZE];
        char room_key[ROOM_KEY_SIZE];
        struct {
            char name[MAZE_NAME_SIZE];
            Grid drawing; /* owned after decoding; a series gives its first maze */
        } maze;
        RoomList rooms;
        ScoreList scores;
        ServerStatus status;
    };
} ServerMessage;

/* Appends one line. */
void server_message_encode(const ServerMessage *message, Buffer *out);
/* These append a `tick` or a `news` line. They run in every tick, so they avoid building a whole
 * ServerMessage. */
void tick_line_encode(WireState *state, Buffer *out);
void delta_line_encode(Delta *delta, Buffer *out);
/* After success, release the message; after failure there is nothing to release. */
bool server_message_decode(Line line, ServerMessage *message, Problem *problem);
void server_message_release(ServerMessage *message);
