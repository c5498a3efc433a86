#include "server/rooms/scheduler.h"

#include "server/rooms/door/admission.h"
#include "server/rooms/queries.h"
#include "server/rooms/requests.h"
#include "server/rooms/table/room_update.h"

static void enqueue(Session *session)
{
    Scheduler *scheduler = &session->hub->scheduler;
    if (scheduler->queue.count == 0)
        scheduler->next_ms = session->env->now_ms + TURN_GAP_MS;
    if (!session->in_queue.list)
        list_append(&scheduler->queue, &session->in_queue, session);
}

bool scheduler_may_read(Session *session)
{
    session->is_paused |= !session->has_prepaid_read &&
                          !session_can_afford(session, &session->own_reading, PRIORITY_NEW);
    if (session->is_paused)
        enqueue(session);
    return !session->is_paused;
}

/* Returns false if the greeting must wait until the session's `retry_ms`. */
static bool serve_greeting(Session *session, const ClientMessage *message)
{
    RoomTable *table = &session->hub->table;
    Grant grant = grant_judge(table, session, message);
    if (grant.kind == GRANT_NOTHING || grant.kind == GRANT_LATER)
        return grant.kind == GRANT_NOTHING;
    if (message->type == CLIENT_HELLO)
        return admission_enter(table, session, &message->greeting, grant);
    queries_answer(session, &message->greeting);
    return true;
}

static bool serve(Session *session, const ClientMessage *message)
{
    session->env->work++;
    if (session->status == SESSION_GREETING) {
        bool served = serve_greeting(session, message);
        session_charge(session, NULL);
        return served;
    }
    requests_serve(session, message);
    room_release_if_ended(session);
    session_charge(session, &session->own_requests);
    return true;
}

static bool has_turn(Session *session, Priority priority)
{
    return session->retry_ms <= session->env->now_ms &&
           session_can_afford(session, &session->own_requests, priority);
}

static void take_line(Session *session, Line line)
{
    ClientMessage message;
    if (!session_decode(session, line, &message))
        return;
    if (session->status == SESSION_JOINED && requests_is_free(session, &message)) {
        requests_serve(session, &message);
        session_charge(session, NULL);
        return;
    }
    size_t waiting_bytes = backlog_bytes(&session->backlog);
    if (session->status == SESSION_GREETING && waiting_bytes == 0)
        session->is_query = message.type == CLIENT_QUERY;
    if (waiting_bytes == 0 && has_turn(session, PRIORITY_NEW) && serve(session, &message))
        return;
    if (waiting_bytes > MAX_UNREAD_BYTES) {
        session_fail(session, ERROR_FLOOD, "More than %d kB of requests were waiting their turn.",
                     MAX_UNREAD_BYTES / 1024);
        return;
    }
    backlog_add(&session->backlog, line);
    enqueue(session);
}

/* A read with a key or two in it costs nothing, since the limit on lines bounds those. */
static void charge_for_read(Session *session, Line bytes, size_t tls_bytes)
{
    bool ends_a_line = bytes.length > 0 && memchr(bytes.text, '\n', bytes.length);
    int64_t work =
        (int64_t)(bytes.length / WORK_READ_BYTES + tls_bytes / WORK_TLS_BYTES) + !ends_a_line;
    session->env->work += session->has_prepaid_read ? max_int64(work - WORK_OF_FULL_READ, 0) : work;
    session->has_prepaid_read = false;
    session_charge(session, &session->own_reading);
}

void scheduler_receive(Session *session, Line bytes, size_t tls_bytes)
{
    charge_for_read(session, bytes, tls_bytes);
    if (session_is_listening(session))
        line_reader_feed(&session->reader, bytes.text, bytes.length);
    for (Line line; session_next_line(session, &line);)
        take_line(session, line);
}

static bool has_backlog(const Session *session)
{
    return session_is_listening(session) && backlog_bytes(&session->backlog) > 0;
}

static bool serve_oldest(Session *session)
{
    if (!has_backlog(session) || !has_turn(session, PRIORITY_WAITED))
        return false;
    Line line = backlog_first(&session->backlog);
    ClientMessage message;
    session->env->work += (int64_t)line.length / WORK_READ_BYTES;
    if (session_decode(session, line, &message) && !serve(session, &message))
        return false;
    backlog_drop_first(&session->backlog);
    return true;
}

/* The read comes later, so it is paid for now. Otherwise all who wait would be let in at once. */
static bool resume_reading(Session *session)
{
    /* A process is so dear that it gets only what all others have left. */
    Priority priority = session->is_ssh ? PRIORITY_NEW : PRIORITY_WAITED;
    if (!session->is_paused || !session_can_afford(session, &session->own_reading, priority))
        return false;
    session->is_paused = false;
    session->has_prepaid_read = true;
    session->env->work += session->is_ssh ? WORK_OF_GUEST : WORK_OF_FULL_READ;
    session_charge(session, &session->own_reading);
    session->env->callbacks.resume(session->connection);
    return true;
}

/* Whoever has had a turn goes to the back of the queue. Returns false if nobody had one. */
static bool go_round(Scheduler *scheduler)
{
    bool anybody = false;
    int left = scheduler->queue.count;
    LIST_EACH (Session, session, &scheduler->queue, in_queue) {
        if (left-- == 0)
            break;
        bool had_turn = serve_oldest(session);
        had_turn |= session->status != SESSION_ENDED && resume_reading(session);
        bool waits =
            session->status != SESSION_ENDED && (session->is_paused || has_backlog(session));
        if (had_turn || !waits)
            list_remove(&session->in_queue);
        if (had_turn && waits)
            list_append(&scheduler->queue, &session->in_queue, session);
        anybody |= had_turn;
    }
    return anybody;
}

void scheduler_run(Scheduler *scheduler, const Env *env)
{
    while (go_round(scheduler))
        continue;
    scheduler->next_ms = env->now_ms + TURN_GAP_MS;
}
