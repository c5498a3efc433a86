/* High scores and saved rooms, in SQLite. Every call blocks, so a running server makes them through
 * worker.h. Each call opens the file, checks it, and closes it again. So several servers can share
 * one folder, and a host can copy or replace the file at any time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/buffer.h"
#include "common/base/list.h"
#include "common/base/problem.h"
#include "server/store/request.h"

typedef struct Store Store;

typedef struct {
    const char *folder; /* made if it is missing */
    /* Where the server listens: an IP address, or "" for all. It decides whose rooms come back. */
    const char *address;
    int port;
    bool read_only;             /* works on a copy in memory, and makes or changes no file */
    ScoreOfSave *score_of_save; /* keeps the score of a dropped save; runs on the store's thread */
} StoreConfig;

/* A file that is damaged, foreign or newer is left as it is. An older one is upgraded. */
Store *store_open(const StoreConfig *config, Problem *problem);
/* Call it before the port is released: the next server on that port will then wait for store_close,
 * and so for the last saves. It does not block, and may be called while another call runs. */
void store_announce_stop(Store *store);
/* This and store_announce_stop accept NULL. */
void store_close(Store *store);

/* Takes over the rooms that the last server at this address and port left behind, and then reads
 * the sanctions. If a room can't be restored, the score of its game is stored. */
bool store_restore(Store *store, RoomRestorer *room, SanctionsRestorer *sanctions, void *context,
                   Problem *problem);

/* Appends a read-only store's copy, as the bytes of a database file. */
void store_serialize(Store *store, Buffer *out);

/* A request on its way through the store, which fills in the reply. */
typedef struct {
    StoreReply reply;
    ListNode node;
} StoreJob;

typedef struct {
    bool (*run)(Store *store, StoreReply *reply);
    bool is_read;   /* it runs alone, after the transaction that all other kinds share */
    bool is_urgent; /* somebody waits for the reply, so its batch starts at once */
} StoreKindRow;

extern const StoreKindRow store_kinds[];

/* Runs a list of StoreJob in order, and stores all of them or none. */
bool store_write(Store *store, const List *jobs, Problem *problem);
/* The caller frees the reply's scores. */
bool store_read(Store *store, StoreReply *reply);

/* True once after the store has found its file deleted or replaced. */
bool store_was_replaced(Store *store);
/* Whether another database's write-ahead log lay beside the file, and was renamed. */
bool store_kept_stray_wal(const Store *store);
