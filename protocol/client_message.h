/* Messages from a client to the server. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "common/base/lines.h"
#include "common/base/problem.h"
#include "common/grid/grid.h"
#include "protocol/protocol.h"

// clang-format off
#define CLIENT_MESSAGES(ROW) \
    ROW(CLIENT_INPUT, "input") \
    ROW(CLIENT_ACK, "ack") \
    ROW(CLIENT_PING, "ping") \
    ROW(CLIENT_HELLO, "hello") \
    ROW(CLIENT_QUERY, "query")     /* in place of hello: one reply, then the server closes */ \
    ROW(CLIENT_READY, "ready") \
    ROW(CLIENT_UNREADY, "unready") \
    ROW(CLIENT_SETTINGS, "settings") \
    ROW(CLIENT_MAZE, "maze")       /* a piece of the leader's maze; the last one chooses it */ \
    ROW(CLIENT_FETCH_MAZE, "fetch_maze") \
    ROW(CLIENT_CHAT, "chat") \
    ROW(CLIENT_CALLOUT, "callout") \
    ROW(CLIENT_PAUSE, "pause") \
    ROW(CLIENT_RESUME, "resume") \
    ROW(CLIENT_KICK, "kick") \
    ROW(CLIENT_ANSWER, "answer")   /* to a knock */ \
    ROW(CLIENT_NEW_KEY, "new_key") /* for a private room */ \
    ROW(CLIENT_RETRY, "retry")     /* of the stage that has just been cleared */ \
    ROW(CLIENT_OVERLAY, "overlay") \
    ROW(CLIENT_WAKE, "wake")       /* some other key was pressed: the player is not away */ \
    ROW(CLIENT_LEAVE, "leave")     /* gives the seat up at once; the server closes */
// clang-format on
typedef enum { CLIENT_MESSAGES(ROW_ID) CLIENT_UNKNOWN } ClientMessageType;

typedef enum { QUERY_ROOMS, QUERY_SCORES, QUERY_STATUS } QueryTopic;

/* For hello and query. Empty strings are left out. */
typedef struct {
    int protocol; /* if it is not PROTOCOL_VERSION, nothing else was read */
    char room[ROOM_SIZE];
    char key[SECRET_SIZE];
    char name[NAME_SIZE];    /* hello only, like the next three */
    char token[SECRET_SIZE]; /* an unknown one gets a new seat */
    bool spectator;
    bool wants_deltas;         /* asks for the courses feed instead of `tick` lines */
    bool shows_cards;          /* it reads the welcome's stages, and says `ready` after each */
    bool unlisted;             /* a hello that creates `room` hides it; a query lists it anyway */
    bool knock;                /* with no key, asks the room's leader to let it in */
    char companion[NAME_SIZE]; /* who else plays at this keyboard, and says hello next */
    bool is_private;           /* opens a private room */
    char route[ROUTE_SIZE];    /* with that: the route by which this connection came */
    QueryTopic topic;          /* query only, like the next */
    int page;                  /* of the scores, from 0 */
} Greeting;

typedef struct {
    RoomSettings values; /* an empty maze name leaves the maze as it is */
    bool has_difficulty, has_bots, has_mode, has_stage;
} SettingsChange;

void settings_change_apply(const SettingsChange *change, RoomSettings *settings);

/* Some rows of a drawing: the tiles, with P and G on the starts. */
typedef struct {
    char name[MAZE_NAME_SIZE];
    int width, height; /* of the whole */
    int first_row, row_count;
    char tiles[MAX_CLIENT_LINE_BYTES];
} MazePiece;

typedef struct {
    ClientMessageType type;
    union {
        Greeting greeting;
        struct {
            Direction dir;
            int tick;   /* that the player saw, or NO_TICK */
            int at;     /* the tick that it should wait for, or 0 */
            int number; /* which the player's course gives back */
        } input;
        int acked_tick;
        int ping_id;
        SettingsChange settings;
        MazePiece maze;
        char fetched_maze[MAZE_NAME_SIZE]; /* one that the room has or can choose */
        char chat[CHAT_SIZE];
        Callout callout;
        struct {
            int id; /* a seat's, or a spectator's as the snapshot gives it */
            bool spectator;
        } kick;
        struct {
            int id; /* the knock's */
            bool admit;
        } answer;
        bool overlay_on;
    };
} ClientMessage;

/* The piece of a drawing that begins at that row, and is as long as a line can hold. */
ClientMessage client_message_maze_piece(const char *name, const Grid *drawing, int first_row);

/* Appends one line. */
void client_message_encode(const ClientMessage *message, Buffer *out);
bool client_message_decode(Line line, ClientMessage *message, Problem *problem);
