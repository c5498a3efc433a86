#include "server/app/archivist.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/net/clock.h"

enum {
    GATHER_MS = 300,
    RETRY_MS = 1000,
    MAX_WAITING_BYTES = 64 * 1024 * 1024, /* reached only if the disk hangs or fails for days */
};

static size_t size_of(const StoreWrite *write)
{
    return sizeof *write + (write->json ? strlen(write->json) : sizeof(ScoreEntry));
}

static void queue_add(WriteQueue *queue, StoreWrite *write)
{
    write->next = NULL;
    *(queue->first ? queue->end : &queue->first) = write;
    queue->end = &write->next;
    queue->bytes += size_of(write);
}

static StoreWrite *queue_take_all(WriteQueue *queue)
{
    StoreWrite *first = queue->first;
    *queue = (WriteQueue){0};
    return first;
}

static void free_write(StoreWrite *write)
{
    free(write->json);
    free(write->score);
    free(write);
}

static void do_work(uv_work_t *work)
{
    Archivist *archivist = work->data;
    Store *store = archivist->store;
    if (archivist->batch)
        archivist->written = store_write(store, archivist->batch, &archivist->problem);
    archivist->fetched = archivist->fetching && store &&
                         store_best_scores(store, &archivist->scores, &archivist->problem);
}

/* Scores and removals go back to the front of the queue. Rooms will be saved afresh. */
static void keep_for_retry(Archivist *archivist, StoreWrite *failed)
{
    StoreWrite *newer = queue_take_all(&archivist->waiting);
    for (StoreWrite *next; failed; failed = next) {
        next = failed->next;
        if (failed->kind == WRITE_ROOM)
            free_write(failed);
        else
            queue_add(&archivist->waiting, failed);
    }
    for (StoreWrite *next; newer; newer = next) {
        next = newer->next;
        queue_add(&archivist->waiting, newer);
    }
}

static void report_batch(Archivist *archivist, StoreWrite *batch)
{
    if (!archivist->written) {
        keep_for_retry(archivist, batch);
        hub_storage_report(archivist->hub, archivist->problem.text, clock_now_us());
        return;
    }
    hub_storage_report(archivist->hub, NULL, clock_now_us());
    for (StoreWrite *next; batch; batch = next) {
        next = batch->next;
        if (batch->kind == WRITE_SCORE)
            hub_score_stored(archivist->hub, batch->key, batch->score->rank, clock_now_us());
        free_write(batch);
    }
}

static void schedule(Archivist *archivist);

static void after_work(uv_work_t *work, int status)
{
    (void)status;
    Archivist *archivist = work->data;
    if (archivist->batch)
        report_batch(archivist, archivist->batch);
    if (archivist->fetching)
        hub_scores_fetched(archivist->hub, archivist->fetched ? &archivist->scores : NULL,
                           clock_now_us());
    free(archivist->scores.scores);
    archivist->scores = (ScoreList){0};
    archivist->working = false;
    schedule(archivist);
}

static void start_work(uv_timer_t *timer)
{
    Archivist *archivist = timer->data;
    archivist->batch = queue_take_all(&archivist->waiting);
    archivist->fetching = archivist->scores_wanted;
    archivist->scores_wanted = archivist->urgent = false;
    archivist->working = true;
    uv_queue_work(timer->loop, &archivist->work, do_work, after_work);
}

static void schedule(Archivist *archivist)
{
    uv_timer_t *timer = &archivist->timer;
    if (archivist->working || (!archivist->waiting.first && !archivist->scores_wanted))
        return;
    if (archivist->urgent)
        uv_timer_start(timer, start_work, 0, 0);
    else if (!archivist->stopping && !uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, start_work, archivist->written ? GATHER_MS : RETRY_MS, 0);
}

void archivist_init(Archivist *archivist, uv_loop_t *loop, Hub *hub, Store *store)
{
    *archivist = (Archivist){.hub = hub, .store = store, .written = true};
    uv_timer_init(loop, &archivist->timer);
    archivist->timer.data = archivist->work.data = archivist;
}

static void enqueue(Archivist *archivist, const char *key, StoreWrite fields)
{
    StoreWrite *write = alloc_zeroed(1, sizeof *write);
    *write = fields;
    TEXT_COPY(write->key, key);
    if (!archivist->store || archivist->waiting.bytes > MAX_WAITING_BYTES) {
        free_write(write);
        return;
    }
    queue_add(&archivist->waiting, write);
    archivist->urgent |= write->kind == WRITE_SCORE; /* a team is waiting for its result */
    schedule(archivist);
}

void archivist_save_room(Archivist *archivist, const char *name, const char *json)
{
    enqueue(archivist, name,
            json ? (StoreWrite){.kind = WRITE_ROOM, .json = alloc_checked(strdup(json))}
                 : (StoreWrite){.kind = WRITE_ROOM_GONE});
}

void archivist_store_score(Archivist *archivist, const char *game_id, const ScoreEntry *entry)
{
    ScoreEntry *score = alloc_zeroed(1, sizeof *score);
    *score = *entry;
    score->ended_at = time(NULL);
    enqueue(archivist, game_id, (StoreWrite){.kind = WRITE_SCORE, .score = score});
}

void archivist_fetch_scores(Archivist *archivist)
{
    archivist->scores_wanted = archivist->urgent = true;
    schedule(archivist);
}

void archivist_stop(Archivist *archivist)
{
    archivist->stopping = archivist->urgent = true;
    schedule(archivist);
}

bool archivist_finish(Archivist *archivist)
{
    for (StoreWrite *write = queue_take_all(&archivist->waiting), *next; write; write = next) {
        next = write->next;
        free_write(write);
    }
    return archivist->written;
}
