/* A token bucket in one number: the time at which it will be full again. */
#pragma once

#include "common/base/numbers.h"

typedef struct {
    int burst;
    int refill_ms; /* for one */
} Rate;

typedef struct {
    int64_t full_at_ms;
} RateLimiter;

static inline bool rate_limiter_take(RateLimiter *limiter, Rate rate, int64_t now_ms)
{
    int64_t from_ms = max_int64(limiter->full_at_ms, now_ms);
    if (from_ms + rate.refill_ms - now_ms > (int64_t)rate.burst * rate.refill_ms)
        return false;
    limiter->full_at_ms = from_ms + rate.refill_ms;
    return true;
}
