/* What the daily changes in the rush, with a row for each day of the week. A twist uses only what
 * every client can already follow: speeds, states, prizes, the clock and the multiplier. */
#pragma once

#include "server/game/world/step.h"

/* Twists are numbered as ISO 8601 numbers the weekdays, from 1 for Monday. */
enum { NO_TWIST, LAST_TWIST = 7 };

typedef struct {
    const char *name; /* of at most 10 letters, so that the line for friends fits 80 columns */
    const char *text;
    int extra_ghosts, extra_sight_tiles;
    int extra_percent, extra_hunter_percent; /* for players and Hunters alike, and on top of that */
    int dots_per_item, fruit_points;         /* 0 leaves them as they are */
    int catch_seconds; /* that a catch takes off the clock, divided among the team */
    int beat_seconds;  /* a beat comes whenever the clock shows a multiple of it */
    bool climbs;       /* each beat raises the multiplier */
    void (*on_beat)(const Step *step); /* may be NULL */
} Twist;

extern const Twist twists[LAST_TWIST + 1];

int twist_of_day(int day);
