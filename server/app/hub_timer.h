/* Advances the hub whenever it has work. */
#pragma once

#include <uv.h>

#include "server/rooms/hub.h"

typedef struct {
    Hub *hub;
    uv_prepare_t before_poll;
    uv_timer_t timer;
    int64_t set_for_us;
} HubTimer;

void hub_timer_start(HubTimer *timer, uv_loop_t *loop, Hub *hub);
void hub_timer_stop(HubTimer *timer);
