#include "server/rooms/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "server/rooms/seats.h"

Session *session_new(Hub *hub, void *link, const char *address)
{
    Session *session = alloc_zeroed(1, sizeof *session);
    session->hub = hub;
    session->link = link;
    session->seat = NOBODY;
    session->reader.max_line_bytes = MAX_CLIENT_LINE_BYTES;
    session->deadline_ms = hub->now_ms + HELLO_LIMIT_MS;
    session->address = addresses_get(&hub->addresses, address);
    session->address->clients++;
    hub->client_count++;
    LIST_INSERT_HEAD(&hub->sessions, session, siblings);
    hub_sweep_by(hub, session->deadline_ms);
    return session;
}

static void withdraw(Session *session)
{
    if (session->room)
        seats_detach(session);
    session->stage = SESSION_ENDED;
    session->address->clients--;
    session->address = NULL;
    session->hub->client_count--;
    hub_sweep_by(session->hub, session->hub->now_ms);
}

void session_end(Session *session)
{
    if (session->stage == SESSION_ENDED)
        return;
    withdraw(session);
    session->hub->ports.close(session->link);
}

void session_free(Session *session)
{
    if (session->stage != SESSION_ENDED)
        withdraw(session);
    LIST_REMOVE(session, siblings);
    line_reader_free(&session->reader);
    free(session->held_greeting);
    free(session);
}

void session_feed(Session *session, const char *bytes, size_t length)
{
    if (session->stage == SESSION_HELD && session->reader.pending.length > MAX_UNREAD_BYTES)
        session_fail(session, ERROR_FLOOD, "Too much was sent before the welcome.");
    if (session->stage != SESSION_ENDED)
        line_reader_feed(&session->reader, bytes, length);
}

bool session_next_message(Session *session, ClientMessage *message)
{
    int64_t now_ms = session->hub->now_ms;
    while (session->stage != SESSION_ENDED && session->stage != SESSION_HELD) {
        Line line;
        Problem problem;
        LineStatus status = line_reader_next(&session->reader, &line);
        if (status == LINE_INCOMPLETE)
            return false;
        if (session->stage == SESSION_JOINED)
            session->deadline_ms = now_ms + SILENCE_LIMIT_MS;
        if (status == LINE_TOO_LONG)
            session_fail(session, ERROR_LINE_TOO_LONG, "A line may have at most %d bytes.",
                         MAX_CLIENT_LINE_BYTES);
        else if (!allowance_take(&session->lines, LINE_RATE, now_ms))
            session_fail(session, ERROR_FLOOD, "A client may send at most %d lines a second.",
                         1000 / LINE_RATE.refill_ms);
        else if (strspn(line.text, " \t\r") == line.length)
            continue;
        else if (client_message_decode(line, message, &problem))
            return true;
        else
            session_fail(session, ERROR_BAD_MESSAGE, "%s", problem.text);
    }
    return false;
}

void session_check_deadline(Session *session)
{
    if (session->feed == FEED_OVERFLOWED)
        session_fail(session, ERROR_TOO_SLOW, "More than %d kB were waiting to be read.",
                     MAX_QUEUED_BYTES / 1024);
    if (session->stage == SESSION_ENDED || !hub_is_due(session->hub, session->deadline_ms))
        return;
    switch (session->stage) {
    case SESSION_WRONG_KEY:
        session_fail(session, ERROR_BAD_KEY, "That is not this server's key.");
        break;
    case SESSION_HELD:
        session_fail(session, ERROR_TIMEOUT, "Too many wrong keys came from your address.");
        break;
    case SESSION_AWAITING_SCORES:
        session_fail(session, ERROR_STORAGE, "The scores took too long to read.");
        break;
    case SESSION_GREETING:
        session_fail(session, ERROR_TIMEOUT, "No hello came within %d s.", HELLO_LIMIT_MS / 1000);
        break;
    default:
        session_fail(session, ERROR_TIMEOUT, "No line came for %d s.", SILENCE_LIMIT_MS / 1000);
        break;
    }
}

void session_send_line(Session *session, const Buffer *line)
{
    Hub *hub = session->hub;
    if (session->stage == SESSION_ENDED || session->feed == FEED_OVERFLOWED)
        return;
    if (hub->ports.send(session->link, line->bytes, line->length) > MAX_QUEUED_BYTES) {
        session->feed = FEED_OVERFLOWED;
        hub_sweep_by(hub, hub->now_ms);
    }
}

void session_send(Session *session, const ServerMessage *message)
{
    Buffer *line = &session->hub->other_line;
    buffer_clear(line);
    server_message_encode(message, line);
    session_send_line(session, line);
}

void session_refuse(Session *session, ErrorCode code, const char *format, ...)
{
    ServerMessage message = {.type = SERVER_ERROR, .error = {.code = code, .fatal = false}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.error.message, sizeof message.error.message, format, arguments);
    va_end(arguments);
    session_send(session, &message);
}

void session_fail(Session *session, ErrorCode code, const char *format, ...)
{
    if (session->stage == SESSION_ENDED)
        return;
    ServerMessage message = {.type = SERVER_ERROR, .error = {.code = code, .fatal = true}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.error.message, sizeof message.error.message, format, arguments);
    va_end(arguments);
    if (code != ERROR_SHUTDOWN && code != ERROR_CLOSED)
        hub_log(session->hub, "%s: closed with %s: %s", session->address->text,
                error_code_names[code], message.error.message);
    session->feed = FEED_LIVE; /* the goodbye goes out even past the cap */
    session_send(session, &message);
    session_end(session);
}
