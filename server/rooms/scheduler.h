/* Decides when each client's bytes are read and its requests are served. Keys and acks act at once.
 * All else waits, in order, while its address or the server has used up its budget of work, and
 * those who wait take turns. */
#pragma once

#include "server/rooms/hub_state.h"

/* See hub_may_read and hub_receive. */
bool scheduler_may_read(Session *session);
void scheduler_receive(Session *session, Line bytes, size_t tls_bytes);

static inline int64_t scheduler_due_ms(const Scheduler *scheduler)
{
    return scheduler->queue.count > 0 ? scheduler->next_ms : HUB_NEVER;
}

/* Goes round the queue until the budgets allow no more. */
void scheduler_run(Scheduler *scheduler, const Env *env);
