#include "server/rooms/scheduler.h"

#include "server/rooms/requests.h"

static void enqueue(Turns *turns, Session *session)
{
    if (turns->queue.count == 0)
        turns->next_ms = session->env->now_ms + TURN_GAP_MS;
    if (!session->in_queue.item)
        list_append(&turns->queue, &session->in_queue, session);
}

void turns_forget(Turns *turns, Session *session)
{
    if (session->in_queue.item)
        list_remove(&turns->queue, &session->in_queue);
}

bool turns_may_read(Turns *turns, Session *session)
{
    session->is_paused = !session->has_prepaid_read &&
                         !session_can_afford(session, &session->own_reading, PRIORITY_NEW);
    if (session->is_paused)
        enqueue(turns, session);
    return !session->is_paused;
}

static bool serve(Turns *turns, Session *session, const ClientMessage *message)
{
    Budget *own = session->stage == SESSION_JOINED ? &session->own_requests : NULL;
    session->env->work++;
    bool served = turns->serve(turns->context, session, message);
    session_charge(session, own);
    return served;
}

static bool has_turn(Session *session, Priority priority)
{
    return session->retry_ms <= session->env->now_ms &&
           session_can_afford(session, &session->own_requests, priority);
}

static void take_line(Turns *turns, Session *session, Line line)
{
    ClientMessage message;
    if (!session_decode(session, line, &message))
        return;
    if (session->stage == SESSION_JOINED && requests_is_free(session, &message)) {
        requests_serve(session, &message);
        session_charge(session, NULL);
        return;
    }
    size_t waiting_bytes = backlog_bytes(&session->backlog);
    if (session->stage == SESSION_GREETING && waiting_bytes == 0)
        session->is_query = message.type == CLIENT_QUERY;
    if (waiting_bytes == 0 && has_turn(session, PRIORITY_NEW) && serve(turns, session, &message))
        return;
    if (waiting_bytes > MAX_UNREAD_BYTES) {
        session_fail(session, ERROR_FLOOD, "More than %d kB of requests were waiting their turn.",
                     MAX_UNREAD_BYTES / 1024);
        return;
    }
    backlog_add(&session->backlog, line);
    enqueue(turns, session);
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

void turns_receive(Turns *turns, Session *session, Line bytes, size_t tls_bytes)
{
    charge_for_read(session, bytes, tls_bytes);
    if (session_is_listening(session))
        line_reader_feed(&session->reader, bytes.text, bytes.length);
    for (Line line; session_next_line(session, &line);)
        take_line(turns, session, line);
}

static bool has_backlog(const Session *session)
{
    return session_is_listening(session) && backlog_bytes(&session->backlog) > 0;
}

static bool serve_oldest(Turns *turns, Session *session)
{
    if (!has_backlog(session) || !has_turn(session, PRIORITY_WAITED))
        return false;
    Line line = backlog_first(&session->backlog);
    ClientMessage message;
    session->env->work += (int64_t)line.length / WORK_READ_BYTES;
    if (session_decode(session, line, &message) && !serve(turns, session, &message))
        return false;
    backlog_drop_first(&session->backlog);
    return true;
}

/* The read comes later, so it is paid for now. Otherwise all who wait would be let in at once. */
static bool resume_reading(Session *session)
{
    if (!session->is_paused || !session_can_afford(session, &session->own_reading, PRIORITY_WAITED))
        return false;
    session->is_paused = false;
    session->has_prepaid_read = true;
    session->env->work += WORK_OF_FULL_READ;
    session_charge(session, &session->own_reading);
    session->env->ports.resume(session->link);
    return true;
}

/* Whoever has had a turn goes to the back. False if nobody had one. */
static bool go_round(Turns *turns)
{
    bool anybody = false;
    int left = turns->queue.count;
    LIST_EACH (Session, session, &turns->queue, in_queue) {
        if (left-- == 0)
            break;
        bool had_turn = serve_oldest(turns, session);
        had_turn |= session->stage != SESSION_ENDED && resume_reading(session);
        bool waits =
            session->stage != SESSION_ENDED && (session->is_paused || has_backlog(session));
        if (had_turn || !waits)
            list_remove(&turns->queue, &session->in_queue);
        if (had_turn && waits)
            list_append(&turns->queue, &session->in_queue, session);
        anybody |= had_turn;
    }
    return anybody;
}

void turns_take(Turns *turns, const Env *env)
{
    while (go_round(turns))
        continue;
    turns->next_ms = env->now_ms + TURN_GAP_MS;
}
