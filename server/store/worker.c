#include "server/store/worker.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"

enum { GATHER_MS = 300, RETRY_MS = 1000 };

static int compare_keys(const void *first, const void *second)
{
    const StoreRequest *a = &((const StoreJob *)first)->reply.request;
    const StoreRequest *b = &((const StoreJob *)second)->reply.request;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->key, b->key);
}

static StoreJob *find_waiting(const StoreWorker *worker, const StoreJob *like)
{
    StoreJob **found = tfind(like, &worker->waiting_by_key, compare_keys);
    return found ? *found : NULL;
}

static void start_waiting(StoreWorker *worker, StoreJob *job)
{
    alloc_checked(tsearch(job, &worker->waiting_by_key, compare_keys));
    list_append(&worker->waiting, &job->node, job);
}

static void stop_waiting(StoreWorker *worker, StoreJob *job)
{
    tdelete(job, &worker->waiting_by_key, compare_keys);
    list_remove(&job->node);
}

static void run_batch(uv_work_t *work)
{
    StoreWorker *worker = work->data;
    if (worker->writes.count > 0)
        worker->written = store_write(worker->store, &worker->writes, &worker->problem);
    LIST_EACH (StoreJob, job, &worker->reads, node)
        job->reply.failed = !worker->store || !store_read(worker->store, &job->reply);
}

/* Sends the reply of a finished job. A job that must be tried again goes back to the queue, unless
 * a newer one has taken its place. */
static void end_job(StoreWorker *worker, StoreJob *job, bool is_done)
{
    list_remove(&job->node);
    if (is_done)
        worker->events.replied(worker->events.context, &job->reply);
    free(job->reply.scores.scores);
    job->reply = (StoreReply){.request = job->reply.request};
    if (is_done || find_waiting(worker, job))
        free(job);
    else
        start_waiting(worker, job);
}

static void schedule(StoreWorker *worker);

static void end_batch(uv_work_t *work, int status)
{
    (void)status;
    StoreWorker *worker = work->data;
    const StoreEvents *events = &worker->events;
    if (worker->store && store_was_replaced(worker->store))
        events->replaced(events->context);
    if (worker->writes.count > 0)
        events->wrote(events->context, worker->written ? NULL : worker->problem.text);
    LIST_EACH (StoreJob, job, &worker->writes, node)
        end_job(worker, job, worker->written);
    LIST_EACH (StoreJob, job, &worker->reads, node) {
        job->reply.failed |= job->reply.is_unfinished && worker->stopping;
        bool is_done = job->reply.failed || !job->reply.is_unfinished;
        worker->urgent |= !is_done;
        end_job(worker, job, is_done);
    }
    worker->working = false;
    schedule(worker);
}

static void start_batch(uv_timer_t *timer)
{
    StoreWorker *worker = timer->data;
    LIST_EACH (StoreJob, job, &worker->waiting, node) {
        stop_waiting(worker, job);
        bool is_read = store_kinds[job->reply.request.kind].is_read;
        list_append(is_read ? &worker->reads : &worker->writes, &job->node, job);
    }
    worker->urgent = false;
    worker->working = true;
    uv_queue_work(timer->loop, &worker->work, run_batch, end_batch);
}

static void close_store(StoreWorker *worker)
{
    store_close(worker->store);
    worker->store = NULL;
}

static void schedule(StoreWorker *worker)
{
    uv_timer_t *timer = &worker->timer;
    bool has_work = worker->waiting.count > 0;
    if (worker->working)
        return;
    if (has_work && worker->urgent)
        uv_timer_start(timer, start_batch, 0, 0);
    else if (worker->stopping)
        close_store(worker);
    else if (has_work && !uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, start_batch, worker->written ? GATHER_MS : RETRY_MS, 0);
}

void store_worker_init(StoreWorker *worker, uv_loop_t *loop, Store *store, StoreEvents events)
{
    *worker = (StoreWorker){.store = store, .events = events, .written = true};
    uv_timer_init(loop, &worker->timer);
    worker->timer.data = worker->work.data = worker;
}

/* The job and its copies of the request's strings are one allocation. */
static StoreJob *new_job(const StoreRequest *request)
{
    size_t key_size = strlen(request->key) + 1;
    size_t text_size = request->text ? strlen(request->text) + 1 : 0;
    StoreJob *job = alloc_resize(NULL, sizeof *job + key_size + text_size);
    *job = (StoreJob){.reply.request = *request};
    job->reply.request.asked_at = time(NULL);
    char *strings = (char *)(job + 1);
    job->reply.request.key = memcpy(strings, request->key, key_size);
    if (request->text)
        job->reply.request.text = memcpy(strings + key_size, request->text, text_size);
    return job;
}

void store_worker_ask(StoreWorker *worker, const StoreRequest *request)
{
    const StoreKindRow *kind = &store_kinds[request->kind];
    if (!worker->store && !kind->is_read)
        return;
    StoreJob *job = new_job(request);
    StoreJob *older = find_waiting(worker, job);
    if (older)
        stop_waiting(worker, older);
    free(older);
    start_waiting(worker, job);
    worker->urgent |= kind->is_urgent;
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
    LIST_EACH (StoreJob, job, &worker->waiting, node) {
        lost_scores += job->reply.request.kind == STORE_ADD_SCORE;
        stop_waiting(worker, job);
        free(job);
    }
    return worker->written ||
           problem_set(problem, "The last save failed, with %d score%s in it: %s", lost_scores,
                       lost_scores == 1 ? "" : "s", worker->problem.text);
}
