#include "client/term/worker.h"

static void serve(void *self)
{
    Worker *worker = self;
    for (uv_sem_wait(&worker->start); !worker->closing; uv_sem_wait(&worker->start)) {
        worker->job(worker->owner);
        uv_sem_post(&worker->end);
        if (atomic_exchange(&worker->awaited, false))
            uv_async_send(&worker->ended);
    }
}

int worker_open(Worker *worker, uv_loop_t *loop, void (*job)(void *owner), void *owner)
{
    *worker = (Worker){.job = job, .owner = owner};
    uv_sem_init(&worker->start, 0);
    uv_sem_init(&worker->end, 0);
    int error = uv_thread_create(&worker->thread, serve, worker);
    if (error) {
        uv_sem_destroy(&worker->start);
        uv_sem_destroy(&worker->end);
        return error;
    }
    uv_async_init(loop, &worker->ended, NULL);
    uv_unref((uv_handle_t *)&worker->ended);
    return 0;
}

void worker_close(Worker *worker)
{
    if (worker->running)
        uv_sem_wait(&worker->end);
    worker->closing = true;
    uv_sem_post(&worker->start);
    uv_thread_join(&worker->thread);
    uv_sem_destroy(&worker->start);
    uv_sem_destroy(&worker->end);
    uv_close((uv_handle_t *)&worker->ended, NULL);
}

void worker_start(Worker *worker)
{
    worker->running = true;
    uv_sem_post(&worker->start);
}

/* The flag is set before the check, so that a job that ends just after it still wakes the loop. */
bool worker_is_running(Worker *worker)
{
    if (!worker->running)
        return false;
    (void)atomic_exchange(&worker->awaited, true);
    worker->running = uv_sem_trywait(&worker->end) != 0;
    if (!worker->running)
        atomic_store(&worker->awaited, false);
    return worker->running;
}
