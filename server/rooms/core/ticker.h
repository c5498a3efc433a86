/* Thirty deadlines a second, counted from one starting time so that they never drift. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/terms/limits.h"

/* A zeroed Ticker is stopped. */
typedef struct {
    bool running;
    int64_t origin_us, ticks_since_origin;
    int64_t ticks, late_ticks;
    int64_t work_us; /* in the present tick */
    int window_ticks;
    int64_t window_us, window_max_us;
    int mean_us, max_us; /* of the last window */
} Ticker;

void ticker_start(Ticker *ticker, int64_t now_us);
/* INT64_MAX while stopped. */
int64_t ticker_due_us(const Ticker *ticker);
/* Whether the next tick is overdue by more than a tick. */
bool ticker_is_behind(const Ticker *ticker, int64_t now_us);
void ticker_begin_tick(Ticker *ticker, int64_t now_us);
