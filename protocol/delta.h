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
    int score, hunted_ticks, fruit_points;
    Point fruit;
    WireTeam team; /* if it is present, it comes whole, and so does the next field */
    int dining_speed;
    int change_count, eaten_count, event_count;
    Point eaten[MAX_EATEN_PER_TICK];
    GameEvent events[MAX_EVENTS_PER_TICK];
    Change changes[MAX_ACTORS];
} Delta;

void delta_format(Json *json, Delta *delta);
