/* What one tick brought that dead reckoning did not foresee. The wire calls it a `news` line. */
#pragma once

#include "protocol/state.h"

typedef struct {
    int actor;
    bool whole; /* otherwise only the course's dir, wanted and key_number count */
    WireActor course;
} Change;

typedef struct {
    int tick;
    bool has_score, has_power, has_fruit, has_eaten;
    WireState state; /* only those parts, its events, and `dining_speed` with a `team` */
    int change_count;
    Change changes[MAX_ACTORS];
} Delta;

void delta_format(Json *json, Delta *delta);
