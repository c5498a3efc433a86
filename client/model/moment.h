/* The client keeps time in milliseconds on any clock that never goes back. */
#pragma once

#include <stdint.h>

#define NEVER_MS INT64_MAX

static inline int64_t moment_earlier(int64_t a_ms, int64_t b_ms)
{
    return a_ms < b_ms ? a_ms : b_ms;
}
