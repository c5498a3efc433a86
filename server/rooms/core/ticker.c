#include "server/rooms/core/ticker.h"

#include "common/base/numbers.h"

enum {
    US_PER_SECOND = 1000000,
    TICK_US = US_PER_SECOND / TICKS_PER_SECOND,
    LATE_US = TICK_US / 2,
    MAX_CATCH_UP_US = 5 * TICK_US,
    WINDOW_TICKS = 5 * TICKS_PER_SECOND,
};

void ticker_start(Ticker *ticker, int64_t now_us)
{
    if (ticker->running)
        return;
    ticker->running = true;
    ticker->origin_us = now_us;
    ticker->ticks_since_origin = 0;
}

int64_t ticker_due_us(const Ticker *ticker)
{
    if (!ticker->running)
        return INT64_MAX;
    return ticker->origin_us + ticker->ticks_since_origin * US_PER_SECOND / TICKS_PER_SECOND;
}

bool ticker_is_behind(const Ticker *ticker, int64_t now_us)
{
    return ticker_due_us(ticker) < now_us - TICK_US;
}

static void count_work(Ticker *ticker)
{
    ticker->window_us += ticker->work_us;
    ticker->window_max_us = max_int64(ticker->window_max_us, ticker->work_us);
    ticker->work_us = 0;
    ticker->window_ticks++;
    /* During the first window the figures are updated in every tick, and later only when a window
     * is complete. */
    if (ticker->window_ticks == WINDOW_TICKS || ticker->ticks <= WINDOW_TICKS) {
        ticker->mean_us = (int)min_int64(ticker->window_us / ticker->window_ticks, INT32_MAX);
        ticker->max_us = (int)min_int64(ticker->window_max_us, INT32_MAX);
    }
    if (ticker->window_ticks == WINDOW_TICKS)
        ticker->window_us = ticker->window_max_us = ticker->window_ticks = 0;
}

void ticker_begin_tick(Ticker *ticker, int64_t now_us)
{
    int64_t behind_us = now_us - ticker_due_us(ticker);
    ticker->late_ticks += behind_us > LATE_US;
    /* Far behind, the game slows down: a rush of ticks would catch players who can't react. */
    if (behind_us > MAX_CATCH_UP_US) {
        ticker->origin_us = now_us;
        ticker->ticks_since_origin = 0;
    }
    ticker->ticks_since_origin++;
    if (ticker->ticks > 0)
        count_work(ticker);
    ticker->ticks++;
}
