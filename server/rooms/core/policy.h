/* Every limit and wait of the rooms that no flag sets. docs/server.md and
 * protocol/PROTOCOL.md give them to users. */
#pragma once

#include "common/base/rate_limiter.h"
#include "server/rooms/core/budget.h"

enum {
    HELLO_LIMIT_MS = 10000,
    WRONG_KEY_DELAY_MS = 1000,
    UNGUESSABLE_KEY_LETTERS = 16,
    GUESS_GAP_MS = 200,            /* between one address's guesses at a shorter key */
    MAX_KNOCKS = 4,                /* waiting at one room */
    MAX_UNREAD_BYTES = 256 * 1024, /* of requests that are waiting for their turn */
    TURN_GAP_MS = 10,              /* between two looks at those who wait */
    MAX_QUEUED_BYTES = 1024 * 1024,
    MAX_ABANDONED_LOBBIES = 64,

    HEARTBEAT_MS = 4000,
    ACK_WINDOW_TICKS = 60,
    PLANS_WAIT_TICKS = 6,
    READY_WAIT_MS = 15000,
    DROPPED_STAYS_MS = 1000, /* in the world, so that hanging up dodges no ghost */
    AWAY_AFTER_MS = 60000,
    IDLE_SEAT_MS = 120000, /* after this, a newcomer to a full room gets the seat */
    KICK_BAN_MS = 300000,
    KICKABLE_MS = 30000,    /* after leaving: see Departure */
    SHORT_STAY_MS = 10000,  /* too short a stay for a leader to kick in time */
    HOLD_REFILL_FACTOR = 2, /* seconds of holding a seat that one second in it earns back */

    SLEEP_MS = 5000, /* a longer delay means that the machine slept, and does not count */

    SAVE_EVERY_TICKS = 45, /* a crash may lose 2 s, and the write gets 0.5 s of that */
    SAVE_EVERY_MS = 1500,
    KEEP_SAVE_FRESH_MS = 60000, /* or a long pause would look like an expired room */
    SCORE_WAIT_MS = 3000,
};

/* A stalled connection can deliver 30 s of lines, at the 120 a second that are promised, all at
 * once. */
#define LINE_RATE ((Rate){.burst = 3600, .refill_ms = 4})
#define FREE_PING_RATE ((Rate){.burst = 6, .refill_ms = 300})
#define ANNOUNCEMENT_RATE ((Rate){.burst = 16, .refill_ms = 1000})
#define TALK_RATE ((Rate){.burst = 6, .refill_ms = 1000})
#define SETTINGS_RATE ((Rate){.burst = 40, .refill_ms = 100})
#define COSTLY_CHANGE_RATE ((Rate){.burst = 20, .refill_ms = 1000})
#define PAUSE_RATE ((Rate){.burst = 3, .refill_ms = 120000})
#define KNOCK_RATE ((Rate){.burst = 3, .refill_ms = 60000})
#define NEW_ROOM_RATE ((Rate){.burst = 40, .refill_ms = 3000})
#define SNAPSHOT_RATE ((Rate){.burst = 30, .refill_ms = 33})  /* in a room that does not tick */
#define WATCHERS_RATE ((Rate){.burst = 4, .refill_ms = 1000}) /* snapshots for new watchers */

/* Work beyond the rooms' ticks. The server gives it at most half of its time, in slices of at most
 * 30 ms. One address gets a seventh of that, and a client has a little of its own besides. */
#define SERVER_WORK ((BudgetRate){.burst = 650, .unit_us = 30})
#define ADDRESS_WORK ((BudgetRate){.burst = 1500, .unit_us = 210})
#define CLIENT_WORK ((BudgetRate){.burst = 24, .unit_us = 50000})

/* How much of each thing makes one unit. */
enum {
    WORK_READ_BYTES = 128,
    WORK_TLS_BYTES = 64, /* that hold no lines: handshakes, new keys, and the records' own */
    WORK_ENCODE_BYTES = 1024,
    WORK_SEND_BYTES = 4096,
    WORK_SET_UP_TILES = 512,
    WORK_SEARCHED_TILES = 1024,
    WORK_SEARCHED_ROOMS = 64,
};

enum { WORK_OF_NEW_GAME = 8, WORK_OF_FULL_READ = 16, WORK_OF_LOOK_UP = 32, WORK_OF_GUEST = 1000 };
