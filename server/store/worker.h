/* Carries writes to the store on a worker thread, one batch at a time, so that no disk or lock can
 * stall a game. A write that fails is tried again until it is stored, or until a newer one for the
 * same room or game takes its place. So nothing is dropped, and little piles up. */
#pragma once

#include <uv.h>

#include "server/store/store.h"

/* All are called on the loop's thread. */
typedef struct {
    void *context;
    /* After each batch: what went wrong, or NULL. */
    void (*wrote)(void *context, const char *problem);
    void (*replaced)(void *context);
    void (*stored_score)(void *context, const GameScore *score);
    void (*found_standings)(void *context, const GameScore *score);
    /* NULL if it could not be read. */
    void (*fetched_scores)(void *context, const ScoreList *page);
} StoreEvents;

typedef struct {
    Store *store; /* owned; NULL when it could not be opened, and after the last write */
    StoreEvents events;
    uv_timer_t timer;
    List waiting;
    void *waiting_by_key;
    bool scores_wanted, urgent, stopping;
    /* The worker thread's own while `working`. */
    bool working;
    uv_work_t work;
    List batch;
    bool fetching, written;
    int page_number;
    PageStatus fetched;
    ScoreList scores;
    Problem problem;
} StoreWorker;

void store_worker_init(StoreWorker *worker, uv_loop_t *loop, Store *store, StoreEvents events);

/* `json` is NULL when the room is gone. */
void store_worker_save_room(StoreWorker *worker, const char *name, const char *json);
void store_worker_store_score(StoreWorker *worker, const GameScore *score);
void store_worker_find_standings(StoreWorker *worker, const GameScore *score);
/* One page at a time. */
void store_worker_fetch_scores(StoreWorker *worker, int page_number);

/* Writes what is waiting at once, with no retry. Then it closes the store, which hands the rooms to
 * the next server however long the clients take to go, and lets the loop end. */
void store_worker_stop(StoreWorker *worker);
/* After the loop has ended. False if something is left unwritten. */
bool store_worker_finish(StoreWorker *worker, Problem *problem);
