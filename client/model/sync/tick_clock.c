#include "client/model/sync/tick_clock.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/terms/limits.h"

enum {
    AVERAGED_LINES = 12,
    STRAY_MS = 90,       /* beyond the jitter */
    LASTING_MS = 150,    /* for which lines must stray alike before the clock follows them */
    RECEIVE_JITTERS = 2, /* of margin for lines on their way here */
    KEY_JITTERS = 4,     /* and for keys on their way there, since few pings measure that way */
    KEY_MARGIN_MS = 4,
    OUTLIER_JITTERS = 3,
};

static const double tick_ms = 1000.0 / TICKS_PER_SECOND;

void tick_clock_stop(TickClock *clock)
{
    clock->arrivals = 0;
}

/* After a stall of the connection, the lines that it held come all at once, and later ones on time.
 * After a stall of the server, they all come later for good. */
static bool has_moved_later(TickClock *clock, double origin_ms, int64_t now_ms)
{
    if (!clock->straying || fabs(origin_ms - clock->stray_origin_ms) > STRAY_MS) {
        clock->straying = true;
        clock->stray_origin_ms = origin_ms;
        clock->stray_since_ms = now_ms;
    }
    return now_ms - clock->stray_since_ms >= LASTING_MS;
}

void tick_clock_note_line(TickClock *clock, int tick, int64_t now_ms)
{
    double origin_ms = (double)now_ms - tick * tick_ms;
    double late_ms = origin_ms - clock->origin_ms;
    bool strays = clock->arrivals > 0 && fabs(late_ms) > STRAY_MS + clock->jitter_ms;
    if (strays && late_ms > 0 && !has_moved_later(clock, origin_ms, now_ms))
        return;
    clock->straying = false;
    clock->arrivals = strays ? 1 : min_int(clock->arrivals + 1, AVERAGED_LINES);
    /* A line that had to be repeated must not make every later key wait for longer. */
    if (clock->arrivals == AVERAGED_LINES)
        late_ms = fmin(late_ms, OUTLIER_JITTERS * clock->jitter_ms + KEY_MARGIN_MS);
    clock->origin_ms += late_ms / clock->arrivals;
    if (clock->arrivals > 1)
        clock->jitter_ms += (fabs(late_ms) - clock->jitter_ms) / AVERAGED_LINES;
}

void tick_clock_note_round_trip(TickClock *clock, int round_trip_ms)
{
    for (int i = KEPT_ROUND_TRIPS - 1; i > 0; i--)
        clock->round_trips_ms[i] = clock->round_trips_ms[i - 1];
    clock->round_trips_ms[0] = round_trip_ms;
    clock->round_trip_count = min_int(clock->round_trip_count + 1, KEPT_ROUND_TRIPS);
}

/* The median, which one stalled ping does not move. */
static int round_trip_ms(const TickClock *clock)
{
    const int *trips = clock->round_trips_ms;
    int median = INT32_MAX;
    for (int i = 0; i < clock->round_trip_count; i++) {
        int no_longer = 0;
        for (int other = 0; other < clock->round_trip_count; other++)
            no_longer += trips[other] <= trips[i];
        if (2 * no_longer >= clock->round_trip_count)
            median = min_int(median, trips[i]);
    }
    return clock->round_trip_count ? median : 0;
}

double tick_clock_received(const TickClock *clock, int64_t now_ms)
{
    /* Drawing a moment between two ticks needs the later one too. */
    return ((double)now_ms - clock->origin_ms - RECEIVE_JITTERS * clock->jitter_ms) / tick_ms - 1;
}

double tick_clock_lead(const TickClock *clock)
{
    double margin_ms = (RECEIVE_JITTERS + KEY_JITTERS) * clock->jitter_ms + KEY_MARGIN_MS;
    return 1 + (round_trip_ms(clock) + clock->lag_ms + margin_ms) / tick_ms;
}
