#include "server/rooms/state/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

/* Keeps the counts of connections and of clients true. */
static void set_status(Session *session, SessionStatus status)
{
    int connections = (status != SESSION_ENDED) - (session->status != SESSION_ENDED);
    int clients = (status == SESSION_JOINED) - (session->status == SESSION_JOINED);
    session->status = status;
    session->address->connections += connections;
    session->addresses->connections += connections;
    session->address->clients += clients;
    session->addresses->clients += clients;
}

Session *session_new(Env *env, void *connection, PeerAddresses *addresses, const char *address,
                     Distance distance)
{
    Session *session = alloc_zeroed(1, sizeof *session);
    session->env = env;
    session->status = SESSION_ENDED; /* so far it counts for nothing */
    session->connection = connection;
    session->seat = NOBODY;
    session->reader.max_line_bytes = MAX_CLIENT_LINE_BYTES;
    session->deadline_ms = env->now_ms + HELLO_LIMIT_MS;
    session->addresses = addresses;
    session->address = addresses_find_or_add(addresses, address);
    session->address->distance = distance;
    session->address->references++;
    set_status(session, SESSION_GREETING);
    env_sweep_by(env, session->deadline_ms);
    return session;
}

void session_let_in(Session *session)
{
    set_status(session, SESSION_JOINED);
    session->deadline_ms = session->env->now_ms + SILENCE_LIMIT_MS;
}

void session_lose(Session *session)
{
    if (session->status == SESSION_ENDED)
        return;
    set_status(session, SESSION_ENDED);
    env_sweep_by(session->env, session->env->now_ms);
}

void session_move(Session *session, Session *newcomer)
{
    Session old = *session;
    session_lose(newcomer);
    set_status(session, SESSION_ENDED); /* so that its counts move with it */
    session->connection = newcomer->connection;
    session->address = newcomer->address;
    newcomer->connection = old.connection;
    newcomer->address = old.address;
    set_status(session, old.status);
}

void session_end(Session *session)
{
    if (session->status == SESSION_ENDED)
        return;
    session_lose(session);
    session->env->callbacks.close(session->connection);
}

void session_free(Session *session)
{
    line_reader_free(&session->reader);
    upload_free(&session->upload);
    buffer_free(&session->backlog.lines);
    session->address->references--;
    free(session);
}

bool session_next_line(Session *session, Line *line)
{
    while (session_is_listening(session)) {
        LineStatus status = line_reader_next(&session->reader, line);
        if (status == LINE_INCOMPLETE)
            return false;
        if (session->status == SESSION_JOINED)
            session->deadline_ms = session->env->now_ms + SILENCE_LIMIT_MS;
        if (status == LINE_TOO_LONG)
            session_fail(session, ERROR_LINE_TOO_LONG, "A line may have at most %d bytes.",
                         MAX_CLIENT_LINE_BYTES);
        else if (!env_allows(session->env, &session->lines, LINE_RATE))
            session_fail(session, ERROR_FLOOD, "A client may send at most %d lines a second.",
                         1000 / LINE_RATE.refill_ms);
        else if (strspn(line->text, " \t\r") < line->length)
            return true;
    }
    return false;
}

bool session_decode(Session *session, Line line, ClientMessage *message)
{
    Problem problem;
    if (client_message_decode(line, message, &problem))
        return true;
    session_fail(session, ERROR_BAD_MESSAGE, "%s", problem.text);
    return false;
}

static Budget *budget_of_address(Session *session)
{
    return session->env->config.max_per_address ? &session->address->work : &session->stand_in;
}

/* A session has budgets of its own only once it has joined, or each new connection would bring
 * fresh ones. */
static bool has_own_left(const Session *session, const Budget *own)
{
    return own && session->status == SESSION_JOINED &&
           budget_allows(own, CLIENT_WORK, PRIORITY_NEW, session->env->now_us);
}

bool session_can_afford(Session *session, const Budget *own, Priority priority)
{
    const Env *env = session->env;
    if (env->config.lockstep)
        return true;
    /* Steering must never wait, and a line must be read to see whether it steers. So reading goes
     * on even when the server's budget is used up. */
    if (has_own_left(session, own))
        return own == &session->own_reading || env_can_afford(env, PRIORITY_QUIET);
    return env_can_afford(env, priority) &&
           budget_allows(budget_of_address(session), ADDRESS_WORK, priority, env->now_us);
}

void session_charge(Session *session, Budget *own)
{
    Env *env = session->env;
    if (has_own_left(session, own))
        budget_spend(own, CLIENT_WORK, env->work, env->now_us);
    budget_spend(budget_of_address(session), ADDRESS_WORK, env->work, env->now_us);
    env_charge(env);
}

void session_check_deadline(Session *session)
{
    if (session->feed == FEED_OVERFLOWED)
        session_fail(session, ERROR_TOO_SLOW, "More than %d kB were waiting to be read.",
                     MAX_QUEUED_BYTES / 1024);
    bool may_be_silent = session->status == SESSION_JOINED && session->env->config.lockstep;
    if (session->status == SESSION_ENDED || may_be_silent ||
        !env_is_due(session->env, session->deadline_ms))
        return;
    if (session->status == SESSION_GREETING && session->in_queue.list)
        session_fail(session, ERROR_TIMEOUT,
                     "Too many requests or wrong keys were ahead of yours; try again.");
    else if (session->status == SESSION_WRONG_KEY)
        session_fail(
            session, ERROR_BAD_KEY,
            session->room_key[0]
                ? "That key opens no room here. It was changed, or its room has closed."
                : "That is not this server's key. If it has changed, ask for the new invite.");
    else if (session->status == SESSION_AWAITING_SCORES)
        session_fail(session, ERROR_STORAGE, "The scores took too long to read.");
    else if (session->status == SESSION_KNOCKING)
        session_fail(session, ERROR_NOT_ADMITTED, "Nobody answered your knock.");
    else if (session->status == SESSION_GREETING)
        session_fail(session, ERROR_TIMEOUT, "No hello came within %d s.", HELLO_LIMIT_MS / 1000);
    else
        session_fail(session, ERROR_TIMEOUT, "No line came for %d s.", SILENCE_LIMIT_MS / 1000);
}

void session_send_line(Session *session, const Buffer *line)
{
    Env *env = session->env;
    if (session->status == SESSION_ENDED || session->feed == FEED_OVERFLOWED)
        return;
    env->work += 1 + (int64_t)line->length / WORK_SEND_BYTES;
    env->sent_bytes += (int64_t)line->length;
    if (env->callbacks.send(session->connection, line->bytes, line->length) > MAX_QUEUED_BYTES) {
        session->feed = FEED_OVERFLOWED;
        env_sweep_by(env, env->now_ms);
    }
}

void session_send(Session *session, const ServerMessage *message)
{
    Buffer *line = &session->env->other_line;
    buffer_clear(line);
    server_message_encode(message, line);
    session->env->work += (int64_t)line->length / WORK_ENCODE_BYTES;
    session_send_line(session, line);
}

void session_fail(Session *session, ErrorCode code, const char *format, ...)
{
    if (session->status == SESSION_ENDED)
        return;
    bool fatal = code < ERROR_UNKNOWN_TYPE;
    ServerMessage message = {.type = SERVER_ERROR, .error = {.code = code, .fatal = fatal}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.error.message, sizeof message.error.message, format, arguments);
    va_end(arguments);
    session->env->refusals[code]++;
    if (fatal && code != ERROR_SHUTDOWN && code != ERROR_CLOSED)
        env_log(session->env, "%s: closed with %s: %s", session->address->text,
                error_code_names[code], message.error.message);
    if (fatal)
        session->feed = FEED_LIVE; /* the goodbye goes out even past the cap */
    session_send(session, &message);
    if (fatal)
        session_end(session);
}

int64_t session_sanctioned_s(const Session *session, const char *address, Sanction sanction)
{
    const PeerAddress *known = address ? addresses_find(session->addresses, address) : NULL;
    if (!known || session->is_host)
        return 0;
    return max_int64(known->sanctions.until_s[sanction] - env_unix_time(session->env), 0);
}

bool session_refuse_for(Session *session, Sanction sanction, const char *former)
{
    enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, DAY_S = 24 * HOUR_S, FOR_GOOD_S = 3650 * DAY_S };
    int64_t longest_s = max_int64(session_sanctioned_s(session, session->address->text, sanction),
                                  session_sanctioned_s(session, former, sanction));
    if (longest_s == 0)
        return false;
    int left_s = (int)min_int64(longest_s, FOR_GOOD_S);
    int unit_s = left_s > 2 * DAY_S ? DAY_S : left_s > 2 * HOUR_S ? HOUR_S : MINUTE_S;
    int count = (left_s + unit_s - 1) / unit_s;
    const char *unit = unit_s == DAY_S ? "day" : unit_s == HOUR_S ? "hour" : "minute";
    Phrase term = left_s == FOR_GOOD_S
                      ? (Phrase){""}
                      : phrase_format(" for %d more %s%s", count, unit, count == 1 ? "" : "s");
    if (sanction == SANCTION_BAN)
        session_fail(session, ERROR_BANNED, "Your address is banned from this server%s.",
                     term.text);
    else
        session_fail(session, ERROR_NOT_ALLOWED, "Your address is muted on this server%s.",
                     term.text);
    return true;
}
