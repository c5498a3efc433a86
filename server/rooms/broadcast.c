#include "server/rooms/broadcast.h"

#include "common/base/text.h"
#include "server/rooms/report.h"

/* The hub's three state lines are emptied for each broadcast, and encoded on first use. */
static void forget_lines(Hub *hub)
{
    buffer_clear(&hub->tick_line);
    buffer_clear(&hub->snapshot_line);
    buffer_clear(&hub->plans_line);
}

static void send_plans(Session *session)
{
    Buffer *line = &session->hub->plans_line;
    if (line->length == 0)
        report_plans(session->room, line);
    session_send_line(session, line);
}

static void send_state(Session *session, const GameEvents *events)
{
    bool whole = session->feed == FEED_NEEDS_SNAPSHOT;
    Buffer *line = whole ? &session->hub->snapshot_line : &session->hub->tick_line;
    if (line->length == 0)
        (whole ? report_snapshot : report_tick)(session->room, events, line);
    session->feed = FEED_LIVE;
    session->sent_tick = session->room->game.tick;
    session_send_line(session, line);
    if (session->overlay)
        send_plans(session);
}

void broadcast_state(Room *room, const GameEvents *events)
{
    const Game *game = &room->game;
    Headline headline = {report_phase(room), game->level, game->lives};
    bool needs_snapshot = room->changed || headline.phase != room->told.phase ||
                          headline.level != room->told.level || headline.lives != room->told.lives;
    room->told = headline;
    room->changed = false;
    room->heartbeat_ms = room->hub->now_ms + HEARTBEAT_MS;
    forget_lines(room->hub);
    Session *session;
    LIST_FOREACH (session, &room->sessions, roommates) {
        if (session->feed == FEED_LIVE && session->acks &&
            game->tick - session->acked_tick > ACK_WINDOW_TICKS)
            session->feed = FEED_STALLED;
        if (session->feed == FEED_LIVE && needs_snapshot)
            session->feed = FEED_NEEDS_SNAPSHOT;
        if (session->feed == FEED_LIVE || session->feed == FEED_NEEDS_SNAPSHOT)
            send_state(session, events);
    }
}

void broadcast_catch_up(Session *session)
{
    forget_lines(session->hub);
    if (session->feed == FEED_NEEDS_SNAPSHOT)
        send_state(session, &(GameEvents){0});
}

void broadcast_plans_to(Session *session)
{
    forget_lines(session->hub);
    send_plans(session);
}

void broadcast_message(Room *room, const ServerMessage *message)
{
    Buffer *line = &room->hub->other_line;
    buffer_clear(line);
    server_message_encode(message, line);
    Session *session;
    /* Nothing may come between a welcome and its snapshot. */
    LIST_FOREACH (session, &room->sessions, roommates)
        if (session->feed != FEED_NEEDS_SNAPSHOT)
            session_send_line(session, line);
}

void broadcast_notice(Room *room, const char *sentence)
{
    ServerMessage message = {.type = SERVER_NOTICE};
    TEXT_COPY(message.notice, sentence);
    broadcast_message(room, &message);
}

void broadcast_heartbeat_if_due(Room *room)
{
    if (LIST_EMPTY(&room->sessions) || !hub_is_due(room->hub, room->heartbeat_ms))
        return;
    broadcast_message(room, &(ServerMessage){.type = SERVER_HEARTBEAT});
    room->heartbeat_ms = room->hub->now_ms + HEARTBEAT_MS;
    hub_sweep_by(room->hub, room->heartbeat_ms);
}
