/* A seeded generator (SplitMix64) that gives the same numbers everywhere. Not for secrets. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Rng;

static inline uint64_t rng_next(Rng *rng)
{
    uint64_t bits = rng->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* From 0 to `bound` - 1. */
static inline int rng_below(Rng *rng, int bound)
{
    return (int)(((rng_next(rng) >> 32) * (uint64_t)bound) >> 32);
}
