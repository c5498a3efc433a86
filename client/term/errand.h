/* A thread that runs one job whenever it is told to. Unlike libuv's pool, it wakes the loop after
 * the job only if somebody is waiting for that: each wake-up costs as much as drawing a maze. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <uv.h>

typedef struct {
    void (*job)(void *owner);
    void *owner;
    uv_thread_t thread;
    uv_sem_t start, end;
    uv_async_t ended;
    atomic_bool awaited;
    bool running, closing;
} Errand;

/* Returns 0, or libuv's error and leaves nothing to close. */
int errand_open(Errand *errand, uv_loop_t *loop, void (*job)(void *owner), void *owner);
/* Waits for the job. The errand must outlive the loop's next run. */
void errand_close(Errand *errand);
/* The job must not be running. */
void errand_start(Errand *errand);
/* If so, the loop will wake when it ends. */
bool errand_is_running(Errand *errand);
