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

// clang-format off
#define SERVER_MESSAGES(ROW) \
    ROW(SERVER_TICK, "tick") \
    ROW(SERVER_DELTA, "news") \
    ROW(SERVER_SNAPSHOT, "snapshot") \
    ROW(SERVER_PLANS, "plans")       /* after each state line, if the overlay is on */ \
    ROW(SERVER_WELCOME, "welcome") \
    ROW(SERVER_ERROR, "error") \
    ROW(SERVER_PONG, "pong") \
    ROW(SERVER_HEARTBEAT, "heartbeat") \
    ROW(SERVER_CHAT, "chat") \
    ROW(SERVER_CALLOUT, "callout") \
    ROW(SERVER_SAYS, "says")         /* a bot answers, or asks for something */ \
    ROW(SERVER_NOTICE, "notice")     /* a sentence for the room, such as who joined */ \
    ROW(SERVER_MAZE, "maze")         /* answers fetch_maze */ \
    ROW(SERVER_ROOM_KEY, "room_key") /* the private room has a new key */ \
    ROW(SERVER_ROOMS, "rooms") \
    ROW(SERVER_SCORES, "scores") \
    ROW(SERVER_STATUS, "status")
// clang-format on
typedef enum { SERVER_MESSAGES(ROW_ID) SERVER_UNKNOWN } ServerMessageType;

// clang-format off
#define ERROR_CODES(ROW) \
    ROW(ERROR_BAD_MESSAGE, "bad_message") \
    ROW(ERROR_BAD_VERSION, "bad_version") \
    ROW(ERROR_BAD_KEY, "bad_key") \
    ROW(ERROR_LINE_TOO_LONG, "line_too_long") \
    ROW(ERROR_FLOOD, "flood") \
    ROW(ERROR_TIMEOUT, "timeout")           /* worth reconnecting after, like the next two */ \
    ROW(ERROR_TOO_SLOW, "too_slow")         /* too much output was queued */ \
    ROW(ERROR_SHUTDOWN, "shutdown")         /* the room is saved for the server's return */ \
    ROW(ERROR_SERVER_FULL, "server_full")   /* of clients or of rooms */ \
    ROW(ERROR_ADDRESS_LIMIT, "address_limit") \
    ROW(ERROR_ROOM_FULL, "room_full") \
    ROW(ERROR_REPLACED, "replaced")         /* another connection took the seat with its token */ \
    ROW(ERROR_KICKED, "kicked") \
    ROW(ERROR_BANNED, "banned")             /* by the server's operator */ \
    ROW(ERROR_IDLE, "idle") \
    ROW(ERROR_CLOSED, "closed")             /* the host or the operator ended the game for good */ \
    ROW(ERROR_STORAGE, "storage") \
    ROW(ERROR_NEEDS_TLS, "needs_tls") \
    ROW(ERROR_NOT_ADMITTED, "not_admitted") /* a knock was turned down, or nobody answered it */ \
    ROW(ERROR_OUTDATED, "outdated")         /* the client can't follow the room's game */ \
    ROW(ERROR_UNKNOWN_TYPE, "unknown_type") /* not fatal, like all that follow */ \
    ROW(ERROR_NOT_ALLOWED, "not_allowed") \
    ROW(ERROR_TOO_FAST, "too_fast") \
    ROW(ERROR_BAD_MAZE, "bad_maze")
// clang-format on
typedef enum { ERROR_CODES(ROW_ID) ERROR_OTHER } ErrorCode;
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
