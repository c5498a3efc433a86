/* Watches for what stops a server: a signal, or the parent program that it is attached to. */
#pragma once

#include <uv.h>

#include "server/rooms/hub.h"

enum { STOP_SIGNAL_COUNT = 3 };

/* The caller sets the first two. */
typedef struct {
    void *context;
    void (*stop)(void *context, ShutdownKind kind, const char *cause); /* maybe more than once */
    uv_signal_t signals[STOP_SIGNAL_COUNT];
    uv_pipe_t parent;
    char byte;
} StopRequests;

/* From now on, a signal that ends the program at once is first named on standard error. */
void stop_requests_report_fatal_signals(void);
/* Its handles keep no loop alive. */
bool stop_requests_watch(StopRequests *requests, uv_loop_t *loop, bool attached, Problem *problem);
