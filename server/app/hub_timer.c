#include "server/app/hub_timer.h"

#include "common/base/numbers.h"
#include "common/system/platform.h"

static void advance_hub(uv_timer_t *handle)
{
    HubTimer *timer = handle->data;
    int64_t start_us = platform_now_us();
    timer->set_for_us = HUB_NEVER;
    hub_advance(timer->hub, start_us);
    hub_note_work(timer->hub, platform_now_us() - start_us);
}

/* The timer is set here and never from its own callback, so input is always read between two
 * calls, even when the next is due at once. */
static void follow_deadline(uv_prepare_t *prepare)
{
    HubTimer *timer = prepare->data;
    int64_t deadline_us = hub_deadline_us(timer->hub);
    if (deadline_us == timer->set_for_us || deadline_us == HUB_NEVER)
        return;
    timer->set_for_us = deadline_us;
    uv_update_time(prepare->loop);
    int64_t wait_ms = (deadline_us + 999) / 1000 - (int64_t)uv_now(prepare->loop);
    uv_timer_start(&timer->timer, advance_hub,
                   deadline_us <= platform_now_us() ? 0 : max_int64(wait_ms, 0), 0);
}

void hub_timer_start(HubTimer *timer, uv_loop_t *loop, Hub *hub)
{
    *timer = (HubTimer){.hub = hub, .set_for_us = HUB_NEVER};
    uv_timer_init(loop, &timer->timer);
    uv_prepare_init(loop, &timer->before_poll);
    timer->timer.data = timer->before_poll.data = timer;
    uv_prepare_start(&timer->before_poll, follow_deadline);
}

void hub_timer_stop(HubTimer *timer)
{
    uv_prepare_stop(&timer->before_poll);
    uv_timer_stop(&timer->timer);
}
