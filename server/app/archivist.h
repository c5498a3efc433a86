/* Carries the hub's writes to the store on a worker thread, one batch at a time, so that no disk
 * or lock can stall a game. Scores that fail are tried again until they are stored. */
#pragma once

#include <uv.h>

#include "common/base/problem.h"
#include "server/rooms/hub.h"
#include "server/store/store.h"

typedef struct {
    StoreWrite *first, **end;
    size_t bytes;
} WriteQueue;

typedef struct {
    Hub *hub;
    Store *store; /* NULL when it could not be opened: then nothing is kept */
    uv_timer_t timer;
    WriteQueue waiting;
    bool scores_wanted, urgent, stopping;
    /* The worker's own while `working`. */
    bool working;
    uv_work_t work;
    StoreWrite *batch;
    bool fetching, written, fetched;
    ScoreList scores;
    Problem problem;
} Archivist;

void archivist_init(Archivist *archivist, uv_loop_t *loop, Hub *hub, Store *store);

/* The hub's ports. */
void archivist_save_room(Archivist *archivist, const char *name, const char *json);
void archivist_store_score(Archivist *archivist, const char *game_id, const ScoreEntry *entry);
void archivist_fetch_scores(Archivist *archivist);

/* Writes what is waiting at once, with no retry, and then lets the loop end. */
void archivist_stop(Archivist *archivist);
/* After the loop has ended. False if the last write failed, which `problem` explains. */
bool archivist_finish(Archivist *archivist);
