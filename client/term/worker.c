#include "client/term/worker.h"

enum { IDLE, RUNNING, AWAITED /* it is running, and will wake the loop when it ends */ };

/* Being started with no job ends the thread. */
static void serve(void *self)
{
    Worker *worker = self;
    for (uv_sem_wait(&worker->start); worker->state != IDLE; uv_sem_wait(&worker->start)) {
        worker->job(worker->owner);
        if (atomic_exchange(&worker->state, IDLE) == AWAITED)
            uv_async_send(&worker->ended);
    }
}

int worker_open(Worker *worker, uv_loop_t *loop, void (*job)(void *owner), void *owner)
{
    *worker = (Worker){.job = job, .owner = owner};
    uv_sem_init(&worker->start, 0);
    int error = uv_thread_create(&worker->thread, serve, worker);
    if (error) {
        uv_sem_destroy(&worker->start);
        return error;
    }
    uv_async_init(loop, &worker->ended, NULL);
    uv_unref((uv_handle_t *)&worker->ended);
    return 0;
}

void worker_close(Worker *worker)
{
    uv_sem_post(&worker->start);
    uv_thread_join(&worker->thread);
    uv_sem_destroy(&worker->start);
    uv_close((uv_handle_t *)&worker->ended, NULL);
}

void worker_start(Worker *worker)
{
    worker->state = RUNNING;
    uv_sem_post(&worker->start);
}

bool worker_is_running(Worker *worker)
{
    int state = RUNNING;
    atomic_compare_exchange_strong(&worker->state, &state, AWAITED);
    return state != IDLE;
}
