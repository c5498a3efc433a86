#include "server/rooms/broadcast.h"

#include "common/base/text.h"
#include "server/rooms/describe.h"

/* The lines of state are emptied for each broadcast, and encoded when they are first needed. */
static void forget_lines(Env *env)
{
    buffer_clear(&env->tick_line);
    buffer_clear(&env->news_line);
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

/* The line that the session is to get, which is empty if there is no news. */
static const Buffer *line_for(const Session *session, const WireState *state)
{
    Env *env = session->env;
    if (session->feed == FEED_NEEDS_SNAPSHOT) {
        if (env->snapshot_line.length == 0) {
            describe_snapshot(session->room, state, &env->snapshot_line);
            env->work += 1 + (int64_t)env->snapshot_line.length / WORK_ENCODE_BYTES;
        }
        return &env->snapshot_line;
    }
    if (session->courses)
        return &env->news_line;
    if (env->tick_line.length == 0)
        tick_line_encode(state, &env->tick_line);
    return &env->tick_line;
}

/* A tick's line is the room's due. A snapshot and the plans come out of its budgets. */
static void send_state(Session *session, const WireState *state, bool plans_allowed)
{
    Room *room = session->room;
    bool whole = session->feed == FEED_NEEDS_SNAPSHOT;
    const Buffer *line = line_for(session, state);
    if (line->length == 0)
        return;
    session->feed = FEED_LIVE;
    session->sent_tick = state->tick;
    session_send_line(session, line);
    env_charge(room->env, whole ? &room->work : NULL);
    if (session->overlay && plans_allowed) {
        send_plans(session);
        env_charge(room->env, &room->audience.plans_work);
    }
}

/* All who follow the courses must believe the same. So when one gets a snapshot, the others get
 * news, whether there is any or not. */
static void prepare_courses(Room *room, WireState *state)
{
    Audience *audience = &room->audience;
    bool followed = false;
    bool joined = false;
    LIST_EACH (Session, session, &audience->sessions, in_room) {
        followed |= session->courses && session->feed == FEED_LIVE;
        joined |= session->courses && session->feed == FEED_NEEDS_SNAPSHOT;
    }
    if (!joined && (!followed || told_keep_quiet(&audience->courses, state)))
        return;
    describe_ghost_turns(room, state);
    if (followed) {
        News news;
        told_compose(&audience->courses, state, &news);
        news_line_encode(&news, &room->env->news_line);
        return;
    }
    told_reset(&audience->courses, state, &room->match.game.grid);
}

void broadcast_state(Room *room, const GameEvents *events)
{
    Audience *audience = &room->audience;
    const Game *game = &room->match.game;
    Phase phase = describe_phase(room);
    bool new_layout = game->layout_changes != audience->told_layout;
    bool needs_snapshot = audience->needs_snapshot || phase != audience->told_phase ||
                          game->level != audience->told_level ||
                          game->lives != audience->told_lives || new_layout;
    audience->needs_snapshot = false;
    audience->told_phase = phase;
    audience->told_level = game->level;
    audience->told_lives = game->lives;
    audience->told_layout = game->layout_changes;
    audience->heartbeat_ms = room->env->now_ms + HEARTBEAT_MS;
    bool plans_allowed = allowance_ready_ms(&audience->plans_work, WORK_RATE) <= room->env->now_ms;
    forget_lines(room->env);
    LIST_EACH (Session, session, &audience->sessions, in_room) {
        if (session->feed == FEED_LIVE && session->acks &&
            game->tick - session->acked_tick > ACK_WINDOW_TICKS)
            session->feed = FEED_STALLED;
        if (session->feed == FEED_LIVE && needs_snapshot)
            session->feed = FEED_NEEDS_SNAPSHOT;
    }
    WireState state;
    describe_state(room, events, &state);
    if (new_layout) /* a tile that was emptied in this tick may be full again */
        state.eaten_count = 0;
    prepare_courses(room, &state);
    env_charge(room->env, &room->work);
    LIST_EACH (Session, session, &audience->sessions, in_room)
        if (session->feed == FEED_LIVE || session->feed == FEED_NEEDS_SNAPSHOT)
            send_state(session, &state, plans_allowed);
}

void broadcast_catch_up(Session *session)
{
    if (session->feed != FEED_NEEDS_SNAPSHOT)
        return;
    Room *room = session->room;
    WireState state;
    forget_lines(session->env);
    describe_state(room, &(GameEvents){0}, &state);
    send_state(session, &state, true);
    /* Between two ticks it can't be brought into step with the others' courses. */
    room->audience.needs_snapshot |= room_is_ticking(room);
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

void broadcast_free(Audience *audience)
{
    told_free(&audience->courses);
}
