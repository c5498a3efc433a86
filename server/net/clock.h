#pragma once

#include <stdint.h>
#include <uv.h>

static inline int64_t clock_now_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}
