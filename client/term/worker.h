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
    uv_sem_t start;
    uv_async_t ended;
    atomic_int state;
} Worker;

/* Returns 0, or libuv's error and leaves nothing to close. */
int worker_open(Worker *worker, uv_loop_t *loop, void (*job)(void *owner), void *owner);
/* Waits for the job. The worker must outlive the loop's next run. */
void worker_close(Worker *worker);
/* The job must not be running. */
void worker_start(Worker *worker);
/* If so, the loop will wake when it ends. */
bool worker_is_running(Worker *worker);
