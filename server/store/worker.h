/* Runs the store's requests on another thread, one batch at a time, so that no disk or lock can
 * stall a game. A write that fails is tried again until it is stored, or until a newer one with the
 * same key takes its place. So nothing is dropped, and little piles up. */
#pragma once

#include <uv.h>

#include "server/store/store.h"

/* All are called on the loop's thread. */
typedef struct {
    void *context;
    void (*replaced)(void *context);
    /* Follows each batch that had a write in it, with what went wrong, or NULL. */
    void (*wrote)(void *context, const char *problem);
    void (*replied)(void *context, const StoreReply *reply);
} StoreEvents;

typedef struct {
    Store *store; /* owned; NULL when it could not be opened, and after the last write */
    StoreEvents events;
    uv_timer_t timer;
    List waiting;
    void *waiting_by_key;
    bool urgent, stopping, working;
    /* While `working` is set, the rest belong to the other thread. */
    uv_work_t work;
    List writes, reads;
    bool written;
    Problem problem;
} StoreWorker;

void store_worker_init(StoreWorker *worker, uv_loop_t *loop, Store *store, StoreEvents events);
/* Copies the request. Without a store, a write is dropped and a read fails. */
void store_worker_ask(StoreWorker *worker, const StoreRequest *request);

static inline int store_worker_count_unfinished(const StoreWorker *worker)
{
    return worker->waiting.count + worker->writes.count + worker->reads.count;
}

/* Writes what is waiting at once, with no retry. Then it closes the store, which hands the rooms to
 * the next server however long the clients take to go, and lets the loop end. */
void store_worker_stop(StoreWorker *worker);
/* Closes the store and drops what waits, while the loop is not running. Returns false if the last
 * write failed. */
bool store_worker_finish(StoreWorker *worker, Problem *problem);
