/* What both directions share. PROTOCOL.md describes the whole. */
#pragma once

#include "common/terms/callouts.h"
#include "common/terms/difficulty.h"
#include "common/terms/journey.h"
#include "common/terms/limits.h"
#include "common/terms/modes.h"
#include "common/terms/rows.h"

/* Messages and errors are lists of rows, each with an id and its name on the wire. */
#define ROW_NAME(id, name) name,

#define DEFAULT_ROOM "lobby"
/* An ssh guest takes a seat back with this and the start of its token as the user name. */
#define SEAT_USER_PREFIX "seat-"
/* In chat, the server puts this before the name of a spectator who has a player's. */
#define WATCHING_MARK "(watching) "
#define FINGERPRINT_PREFIX "SHA256:"
/* A key that a server makes is KEY_LENGTH of these. They leave out i, l, o and u. */
#define KEY_LETTERS "abcdefghjkmnpqrstvwxyz0123456789"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7226,

    MAX_CLIENT_LINE_BYTES = 4096,
    MAX_SERVER_LINE_BYTES = 256 * 1024,

    /* A *_SIZE is in bytes and counts the NUL. */
    NAME_COLUMNS = 32,
    NAME_SIZE = 128 + 1,
    ROOM_COLUMNS = 40,
    ROOM_SIZE = 128 + 1,
    CHAT_COLUMNS = 240,
    CHAT_SIZE = 720 + 1,
    MAZE_NAME_COLUMNS = 40,
    MAZE_NAME_SIZE = 40 + 1,
    MAZE_ID_SIZE = 16 + 1,
    KEY_LENGTH = 16, /* 80 bits */
    PIN_SIZE = 20 + 1,
    FINGERPRINT_SIZE = 50 + 1, /* of the ssh host key */
    SEAT_CODE_SIZE = 12 + 1,   /* 60 bits */
    SECRET_SIZE = 128 + 1,
    ROOM_KEY_SIZE = 24 + 1, /* room_names.h explains this and the next */
    ROUTE_SIZE = 3 + 1,

    DEFAULT_LIVES = 3,
    MAX_LIVES = 99,
    MAX_SPECTATORS = 64, /* in one room */
    MAX_BOTS = MAX_PLAYERS - 1,
    NO_TICK = -1,
    KEY_NUMBERS = 100, /* a client's numbers for its key presses wrap round here */

    SILENCE_LIMIT_MS = 30000, /* the server drops a connection that sends nothing for this long */
    KNOCK_WAIT_MS = 60000,    /* for the answer to a knock */
    DROP_AFTER_TICKS = 2 * TICKS_PER_SECOND, /* of play with no line from a client that acks */
    SEAT_HOLD_MS = 60000,                    /* how long a dropped player's seat is held */
};

/* What the room's leader chooses. */
typedef struct {
    char maze[MAZE_NAME_SIZE]; /* one of the welcome's mazes; some modes have their own */
    Difficulty difficulty;
    int bots; /* how many of the seats that people leave free they fill */
    ModeId mode;
    int skipped_stages; /* a journey starts after this many */
} RoomSettings;
