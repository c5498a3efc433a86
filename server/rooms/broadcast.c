#include "server/rooms/broadcast.h"

#include "common/base/text.h"
#include "server/rooms/describe.h"

/* The lines of state are emptied for each broadcast, and encoded when they are first needed. */
static void forget_lines(Env *env)
{
    buffer_clear(&env->tick_line);
    buffer_clear(&env->snapshot_line);
    buffer_clear(&env->plans_line);
}

static void send_plans(Session *session)
{
    Buffer *line = &session->env->plans_line;
    if (line->length == 0) {
        describe_plans(session->room, line);
        session->env->work += 1 + (int64_t)line->length / WORK_READ_BYTES;
    }
    session_send_line(session, line);
}

static void send_snapshot(Session *session, const GameEvents *events)
{
    Buffer *line = &session->env->snapshot_line;
    if (line->length == 0) {
        describe_snapshot(session->room, events, line);
        session->env->work += 1 + (int64_t)line->length / WORK_ENCODE_BYTES;
    }
    session_send_line(session, line);
}

static void send_tick(Session *session, const GameEvents *events)
{
    Buffer *line = &session->env->tick_line;
    if (line->length == 0)
        describe_tick(session->room, events, line);
    session_send_line(session, line);
}

/* A tick line is the room's due. A snapshot and the plans come out of its budgets. */
static void send_state(Session *session, const GameEvents *events, bool plans_allowed)
{
    Room *room = session->room;
    bool whole = session->feed == FEED_NEEDS_SNAPSHOT;
    session->feed = FEED_LIVE;
    session->sent_tick = room->match.game.tick;
    env_charge(room->env, &room->work);
    (whole ? send_snapshot : send_tick)(session, events);
    env_charge(room->env, whole ? &room->work : NULL);
    if (session->overlay && plans_allowed) {
        send_plans(session);
        env_charge(room->env, &room->audience.plans_work);
    }
}

void broadcast_state(Room *room, const GameEvents *events)
{
    Audience *audience = &room->audience;
    const Game *game = &room->match.game;
    Phase phase = describe_phase(room);
    bool needs_snapshot = audience->needs_snapshot || phase != audience->told_phase ||
                          game->level != audience->told_level ||
                          game->lives != audience->told_lives;
    audience->needs_snapshot = false;
    audience->told_phase = phase;
    audience->told_level = game->level;
    audience->told_lives = game->lives;
    audience->heartbeat_ms = room->env->now_ms + HEARTBEAT_MS;
    bool plans_allowed = allowance_ready_ms(&audience->plans_work, WORK_RATE) <= room->env->now_ms;
    forget_lines(room->env);
    LIST_EACH (Session, session, &audience->sessions, in_room) {
        if (session->feed == FEED_LIVE && session->acks &&
            game->tick - session->acked_tick > ACK_WINDOW_TICKS)
            session->feed = FEED_STALLED;
        if (session->feed == FEED_LIVE && needs_snapshot)
            session->feed = FEED_NEEDS_SNAPSHOT;
        if (session->feed == FEED_LIVE || session->feed == FEED_NEEDS_SNAPSHOT)
            send_state(session, events, plans_allowed);
    }
}

void broadcast_catch_up(Session *session)
{
    forget_lines(session->env);
    if (session->feed == FEED_NEEDS_SNAPSHOT)
        send_state(session, &(GameEvents){0}, true);
}

void broadcast_plans_to(Session *session)
{
    forget_lines(session->env);
    send_plans(session);
}

void broadcast_message(Room *room, const ServerMessage *message)
{
    Buffer *line = &room->env->other_line;
    buffer_clear(line);
    server_message_encode(message, line);
    /* Nothing may come between a welcome and its snapshot. */
    LIST_EACH (Session, session, &room->audience.sessions, in_room)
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
    Audience *audience = &room->audience;
    if (audience->sessions.count == 0 || !env_is_due(room->env, audience->heartbeat_ms))
        return;
    broadcast_message(room, &(ServerMessage){.type = SERVER_HEARTBEAT});
    audience->heartbeat_ms = room->env->now_ms + HEARTBEAT_MS;
    env_sweep_by(room->env, audience->heartbeat_ms);
}
