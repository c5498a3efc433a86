/* Limits on how much of the server's time somebody may use. Work is counted in units of sending one
 * short line, which takes about 15 microseconds. */
#pragma once

#include <stdbool.h>

#include "common/base/numbers.h"

typedef struct {
    int burst;   /* in units */
    int unit_us; /* the time in which one unit comes back */
} BudgetRate;

/* A zeroed Budget is full. */
typedef struct {
    int64_t full_at_us;
} Budget;

/* A priority is the number of bursts that may be outstanding before a request must wait. So when
 * the lower priorities have to wait, the higher ones are still served. */
typedef enum {
    PRIORITY_NEW = 1,
    PRIORITY_WAITED,
    PRIORITY_QUIET, /* for a client that has asked for little of late */
} Priority;

static inline bool budget_allows(const Budget *budget, BudgetRate rate, Priority priority,
                                 int64_t now_us)
{
    return budget->full_at_us - now_us < (int64_t)priority * rate.burst * rate.unit_us;
}

/* A cost is known only afterwards, so it is spent whatever is left, and may leave a debt. */
static inline void budget_spend(Budget *budget, BudgetRate rate, int64_t units, int64_t now_us)
{
    budget->full_at_us = max_int64(budget->full_at_us, now_us) + units * rate.unit_us;
}
