#include "client/term/errand.h"

static void serve(void *self)
{
    Errand *errand = self;
    for (uv_sem_wait(&errand->start); !errand->closing; uv_sem_wait(&errand->start)) {
        errand->job(errand->owner);
        uv_sem_post(&errand->end);
        if (atomic_exchange(&errand->awaited, false))
            uv_async_send(&errand->ended);
    }
}

int errand_open(Errand *errand, uv_loop_t *loop, void (*job)(void *owner), void *owner)
{
    *errand = (Errand){.job = job, .owner = owner};
    uv_sem_init(&errand->start, 0);
    uv_sem_init(&errand->end, 0);
    int error = uv_thread_create(&errand->thread, serve, errand);
    if (error) {
        uv_sem_destroy(&errand->start);
        uv_sem_destroy(&errand->end);
        return error;
    }
    uv_async_init(loop, &errand->ended, NULL);
    uv_unref((uv_handle_t *)&errand->ended);
    return 0;
}

void errand_close(Errand *errand)
{
    if (errand->running)
        uv_sem_wait(&errand->end);
    errand->closing = true;
    uv_sem_post(&errand->start);
    uv_thread_join(&errand->thread);
    uv_sem_destroy(&errand->start);
    uv_sem_destroy(&errand->end);
    uv_close((uv_handle_t *)&errand->ended, NULL);
}

void errand_start(Errand *errand)
{
    errand->running = true;
    uv_sem_post(&errand->start);
}

/* The flag goes up before the look, so that a job that ends just after it still wakes the loop. */
bool errand_is_running(Errand *errand)
{
    if (!errand->running)
        return false;
    (void)atomic_exchange(&errand->awaited, true);
    errand->running = uv_sem_trywait(&errand->end) != 0;
    if (!errand->running)
        atomic_store(&errand->awaited, false);
    return errand->running;
}
