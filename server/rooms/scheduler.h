/* Decides when each client's bytes are read and its requests are served. Keys and acks act at once.
 * All else waits, in order, while its address or the server has used up its budget of work, and
 * those who wait take turns. */
#pragma once

#include "server/rooms/state/session.h"

/* Zero it, and set `serve` and `context`. */
typedef struct {
    /* False if the message is a greeting that must wait until the session's `retry_ms`. */
    bool (*serve)(void *context, Session *session, const ClientMessage *message);
    void *context;
    List queue; /* the sessions with a backlog or with their reading paused */
    int64_t next_ms;
} Turns;

/* See hub_may_read and hub_receive. */
bool turns_may_read(Turns *turns, Session *session);
void turns_receive(Turns *turns, Session *session, Line bytes, size_t tls_bytes);

static inline int64_t turns_due_ms(const Turns *turns)
{
    return turns->queue.count > 0 ? turns->next_ms : HUB_NEVER;
}

/* Goes round the queue until the budgets allow no more. */
void turns_take(Turns *turns, const Env *env);
void turns_forget(Turns *turns, Session *session);
