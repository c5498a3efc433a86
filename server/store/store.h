/* High scores and saved rooms, in SQLite. Every call blocks, so a running server makes them off
 * its loop, one at a time: see worker.h. Several servers may share one folder, and no call
 * leaves the file open, so a host may copy or replace it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/list.h"
#include "common/base/problem.h"
#include "server/store/request.h"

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

/* A request on its way through the store, which fills in the reply. */
typedef struct {
    StoreReply reply;
    int64_t asked_at;   /* seconds since 1970 */
    bool is_unfinished; /* a long read goes in parts, so that saves get their turn */
    ListNode node;
} StoreJob;

typedef struct {
    bool (*run)(Store *store, StoreJob *job, Problem *problem);
    bool is_read;   /* it runs alone, after the transaction that all other kinds share */
    bool is_urgent; /* somebody waits for the reply, so its batch starts at once */
} StoreKindRow;

extern const StoreKindRow store_kinds[];

/* Runs a list of StoreJob in order, and stores all of them or none. */
bool store_write(Store *store, const List *jobs, Problem *problem);
/* The caller frees the reply's scores. */
bool store_read(Store *store, StoreJob *job);

/* True once after the store has found its file deleted or replaced. */
bool store_was_replaced(Store *store);
/* Whether a log of another database lay beside the file, and was renamed to STRAY_LOG_SUFFIX. */
bool store_kept_stray_log(const Store *store);
