#include "server/store/worker.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

enum { GATHER_MS = 300, RETRY_MS = 1000 };

static int compare_keys(const void *first, const void *second)
{
    const StoreWrite *a = first;
    const StoreWrite *b = second;
    int kinds = (!a->score - !b->score) + 2 * (a->only_looks - b->only_looks);
    return kinds ? kinds : strcmp(a->key, b->key);
}

static void free_write(StoreWrite *write)
{
    free(write->json);
    free(write->score);
    free(write);
}

static void stop_waiting(StoreWorker *worker, StoreWrite *write)
{
    tdelete(write, &worker->waiting_by_key, compare_keys);
    list_remove(&worker->waiting, &write->node);
}

static StoreWrite *find_waiting(const StoreWorker *worker, const StoreWrite *like)
{
    StoreWrite **found = tfind(like, &worker->waiting_by_key, compare_keys);
    return found ? *found : NULL;
}

static void start_waiting(StoreWorker *worker, StoreWrite *write)
{
    alloc_checked(tsearch(write, &worker->waiting_by_key, compare_keys));
    list_append(&worker->waiting, &write->node, write);
}

static void do_work(uv_work_t *work)
{
    StoreWorker *worker = work->data;
    if (worker->batch.count > 0)
        worker->written = store_write(worker->store, &worker->batch, &worker->problem);
    worker->fetched =
        worker->fetching && worker->store
            ? store_read_scores(worker->store, worker->page_number, &worker->scores, &(Problem){""})
            : PAGE_FAILED;
}

static void close_batch(StoreWorker *worker)
{
    const StoreEvents *events = &worker->events;
    events->wrote(events->context, worker->written ? NULL : worker->problem.text);
    LIST_EACH (StoreWrite, write, &worker->batch, node) {
        list_remove(&worker->batch, &write->node);
        if (worker->written && write->score)
            (write->only_looks ? events->found_standings : events->stored_score)(events->context,
                                                                                 write->score);
        if (worker->written || find_waiting(worker, write))
            free_write(write);
        else
            start_waiting(worker, write);
    }
}

static void schedule(StoreWorker *worker);

static void after_work(uv_work_t *work, int status)
{
    (void)status;
    StoreWorker *worker = work->data;
    const StoreEvents *events = &worker->events;
    if (worker->store && store_was_replaced(worker->store))
        events->replaced(events->context);
    if (worker->batch.count > 0)
        close_batch(worker);
    if (worker->fetched == PAGE_NOT_REACHED && !worker->stopping)
        store_worker_fetch_scores(worker, worker->page_number);
    else if (worker->fetching)
        events->fetched_scores(events->context,
                               worker->fetched == PAGE_READ ? &worker->scores : NULL);
    free(worker->scores.scores);
    worker->scores = (ScoreList){0};
    worker->working = false;
    schedule(worker);
}

static void start_work(uv_timer_t *timer)
{
    StoreWorker *worker = timer->data;
    LIST_EACH (StoreWrite, write, &worker->waiting, node) {
        stop_waiting(worker, write);
        list_append(&worker->batch, &write->node, write);
    }
    worker->fetching = worker->scores_wanted;
    worker->scores_wanted = worker->urgent = false;
    worker->working = true;
    uv_queue_work(timer->loop, &worker->work, do_work, after_work);
}

static void close_store(StoreWorker *worker)
{
    store_close(worker->store);
    worker->store = NULL;
}

static void schedule(StoreWorker *worker)
{
    uv_timer_t *timer = &worker->timer;
    bool has_work = worker->waiting.count > 0 || worker->scores_wanted;
    if (worker->working)
        return;
    if (has_work && worker->urgent)
        uv_timer_start(timer, start_work, 0, 0);
    else if (worker->stopping)
        close_store(worker);
    else if (has_work && !uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, start_work, worker->written ? GATHER_MS : RETRY_MS, 0);
}

void store_worker_init(StoreWorker *worker, uv_loop_t *loop, Store *store, StoreEvents events)
{
    *worker = (StoreWorker){.store = store, .events = events, .written = true};
    uv_timer_init(loop, &worker->timer);
    worker->timer.data = worker->work.data = worker;
}

static void enqueue(StoreWorker *worker, const char *key, StoreWrite fields)
{
    StoreWrite *write = alloc_zeroed(1, sizeof *write);
    *write = fields;
    TEXT_COPY(write->key, key);
    StoreWrite *older = find_waiting(worker, write);
    if (older) {
        stop_waiting(worker, older);
        free_write(older);
    }
    start_waiting(worker, write);
    worker->urgent |= write->score && !write->only_looks; /* a team is waiting for its result */
    schedule(worker);
}

void store_worker_save_room(StoreWorker *worker, const char *name, const char *json)
{
    if (worker->store)
        enqueue(worker, name, (StoreWrite){.json = json ? alloc_checked(strdup(json)) : NULL});
}

static void enqueue_score(StoreWorker *worker, const GameScore *score, bool only_looks)
{
    if (!worker->store)
        return;
    GameScore *copy = alloc_zeroed(1, sizeof *copy);
    *copy = *score;
    copy->entry.ended_at = time(NULL);
    enqueue(worker, score->game_id, (StoreWrite){.score = copy, .only_looks = only_looks});
}

void store_worker_store_score(StoreWorker *worker, const GameScore *score)
{
    enqueue_score(worker, score, false);
}

void store_worker_find_standings(StoreWorker *worker, const GameScore *score)
{
    enqueue_score(worker, score, true);
}

void store_worker_fetch_scores(StoreWorker *worker, int page_number)
{
    worker->page_number = page_number;
    worker->scores_wanted = worker->urgent = true;
    schedule(worker);
}

void store_worker_stop(StoreWorker *worker)
{
    worker->stopping = worker->urgent = true;
    schedule(worker);
}

bool store_worker_finish(StoreWorker *worker, Problem *problem)
{
    close_store(worker);
    int lost_scores = 0;
    LIST_EACH (StoreWrite, write, &worker->waiting, node) {
        lost_scores += write->score && !write->only_looks;
        stop_waiting(worker, write);
        free_write(write);
    }
    return worker->written ||
           problem_set(problem, "The last save failed, with %d score%s in it: %s", lost_scores,
                       lost_scores == 1 ? "" : "s", worker->problem.text);
}
