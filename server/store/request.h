/* What the rooms can ask of the store, and what it replies. A new kind of request needs a name
 * here, a row in store.c, and a handler in hub_store_replied if anybody waits for its reply. */
#pragma once

#include "protocol/reports.h"

typedef enum {
    STORE_SAVE_ROOM,      /* saves `text` for the room `key`, or deletes its save if that is NULL */
    STORE_ADD_SCORE,      /* a game that is stored again keeps its higher score */
    STORE_FIND_STANDINGS, /* looks up the table of `score`, and stores nothing */
    STORE_READ_SCORES,    /* reads one page, counted from 0, of the best ten of every table */
    /* Keeps the private room `key` open for 30 more days, with `text` as its key, or deletes it if
     * that is NULL. A new one is refused if `opener` has `most_rooms` already, unless that is 0. */
    STORE_KEEP_PRIVATE_ROOM,
    STORE_FIND_PRIVATE_ROOM,
    STORE_KEEP_SANCTIONS, /* of the address `key` */
    STORE_FORGET_NAME,    /* takes the name `key` out of every score */
    STORE_KIND_COUNT,
} StoreKind;

typedef enum { SANCTION_MUTE, SANCTION_BAN, SANCTION_COUNT } Sanction;

/* What the operator has imposed on one address. */
typedef struct {
    int64_t until_s[SANCTION_COUNT]; /* since 1970 */
    char name[NAME_SIZE];            /* of the person whom it was meant for, or empty */
} Sanctions;

typedef struct {
    StoreKind kind;
    /* A request replaces one of the same kind and key that still waits, which then gets no reply.
     */
    const char *key;
    const char *text;
    GameScore score;
    int page;
    char opener[64]; /* an address */
    int most_rooms;
    Sanctions sanctions;
    int call;         /* names the admin command that waits for the reply, or is 0 */
    int64_t asked_at; /* seconds since 1970; the store sets it */
} StoreRequest;

typedef struct {
    StoreRequest request;
    bool failed;        /* only a read can fail, because a write is tried until it is stored */
    bool is_unfinished; /* a long read goes in parts, and only the last is passed on */
    int rank;           /* 0 unless the score is stored */
    int changed;        /* how many scores lost the name, or how many private rooms were deleted */
    Standings standings;
    ScoreList scores;
    char room_key[ROOM_KEY_SIZE]; /* of the private room; empty if it is not open */
} StoreReply;

/* Brings a room back from its save, or returns false. `json` has a NUL at `length`. */
typedef bool RoomRestorer(void *context, const char *name, const char *json, size_t length);
typedef void SanctionsRestorer(void *context, const char *address, const Sanctions *sanctions);
/* Reads the score of a game under way from its save, or returns false if there is none. */
typedef bool ScoreOfSave(const char *json, size_t length, GameScore *score);
