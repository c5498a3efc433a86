/* The server's ticks, as a steady clock on a connection that delays and jitters. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { KEPT_ROUND_TRIPS = 5 };

/* Starts zeroed. */
typedef struct {
    int arrivals;     /* since the ticks last began */
    double origin_ms; /* when the line of tick 0 would have arrived */
    double jitter_ms; /* how far lines stray from their times, on average */
    bool straying;    /* lines are coming much later than they used to */
    double stray_origin_ms;
    int64_t stray_since_ms;
    int round_trips_ms[KEPT_ROUND_TRIPS];
    int round_trip_count;
    int lag_ms; /* the round trip to a distant terminal; its owner sets it */
} TickClock;

/* Ticks have stood still, so the next line sets the clock anew. */
void tick_clock_stop(TickClock *clock);
void tick_clock_note_line(TickClock *clock, int tick, int64_t now_ms);
void tick_clock_note_round_trip(TickClock *clock, int round_trip_ms);

/* The latest moment, in ticks, up to which every delta has surely arrived. */
double tick_clock_received(const TickClock *clock, int64_t now_ms);
/* How far beyond that lies the earliest moment at which a key can surely act that answers what is
 * drawn now. */
double tick_clock_lead(const TickClock *clock);
