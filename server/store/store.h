/* High scores and saved rooms, in SQLite. Every call blocks, so a running server makes them off
 * its loop, one at a time: see worker.h. Several servers may share one folder, and no call
 * leaves the file open, so a host may copy or replace it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/list.h"
#include "common/base/problem.h"
#include "protocol/reports.h"

typedef struct Store Store;

typedef struct {
    const char *folder; /* made if it is missing */
    /* Where the server listens: an IP address, or "" for all. It decides whose rooms come back. */
    const char *address;
    int port;
    bool read_only; /* works on a copy in memory, and makes or changes no file */
    /* The score in a save that is being dropped, if it has one. It runs on the store's thread. */
    bool (*score_of_save)(const char *json, size_t length, GameScore *score);
} StoreConfig;

/* A file that is damaged, foreign or newer is left as it is. An older one is upgraded. */
Store *store_open(const StoreConfig *config, Problem *problem);
/* Before the port is let go: the next server on it will wait for store_close, and so for the last
 * saves. It does not block, and may be called while another call runs. */
void store_announce_stop(Store *store);
/* NULL is fine, here and above. */
void store_close(Store *store);

/* Takes over the rooms that a server in this place left behind. `restore` returns false for one
 * that it can't use, whose score is then stored. */
typedef bool RoomRestorer(void *context, const char *name, const char *json, size_t length);
bool store_restore_rooms(Store *store, RoomRestorer *restore, void *context, Problem *problem);

typedef struct {
    char key[ROOM_SIZE]; /* the room's name, or the game's id */
    char *json;          /* a room's save, or NULL if the room is gone */
    GameScore *score;    /* NULL for a room; writing sets its rank and standings */
    bool only_looks;     /* the score is not stored */
    ListNode node;
} StoreWrite;

/* All of a list of StoreWrite, in order, or none of it. */
bool store_write(Store *store, const List *writes, Problem *problem);

/* A page is quick to find if the one before it was ever read. The way to any other is gone a part
 * at a time, so that saves get their turn: ask again. */
typedef enum { PAGE_FAILED, PAGE_NOT_REACHED, PAGE_READ } PageStatus;
/* A page, from 0, of the best ten of every table. The caller frees `page->scores`. */
PageStatus store_read_scores(Store *store, int number, ScoreList *page, Problem *problem);

/* True once after the store has found its file deleted or replaced. */
bool store_was_replaced(Store *store);
/* Whether a log of another database lay beside the file, and was renamed to STRAY_LOG_SUFFIX. */
bool store_kept_stray_log(const Store *store);
