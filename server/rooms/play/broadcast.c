#include "server/rooms/play/broadcast.h"

#include "common/base/text.h"
#include "server/rooms/play/describe.h"

/* The lines of state are emptied for each broadcast, and encoded when they are first needed. */
static void forget_lines(Env *env)
{
    buffer_clear(&env->tick_line);
    buffer_clear(&env->delta_line);
    buffer_clear(&env->snapshot_line);
    buffer_clear(&env->plans_line);
}

static void send_plans(Session *session)
{
    Buffer *line = &session->env->plans_line;
    const Game *game = &session->room->match.game;
    if (line->length == 0) {
        describe_plans(session->room, line);
        session->env->work += 1 + (int64_t)line->length / WORK_READ_BYTES +
                              game->ghost_count * grid_area(&game->grid) / WORK_SEARCHED_TILES;
    }
    session->plans_tick = game->tick;
    session_send_line(session, line);
}

/* The overlay skips ticks while its viewer's budget of work is used up. Viewers at one address take
 * turns. */
static void send_plans_if_affordable(Session *session)
{
    bool has_waited = session->room->match.game.tick - session->plans_tick > PLANS_WAIT_TICKS;
    if (!session_can_afford(session, NULL, has_waited ? PRIORITY_WAITED : PRIORITY_NEW))
        return;
    send_plans(session);
    session_charge(session, NULL);
}

static bool awaits_snapshot(const Session *session)
{
    return session->feed == FEED_NEW || session->feed == FEED_NEEDS_SNAPSHOT;
}

/* The line that the session is to get, which is empty if there is no delta to send. */
static const Buffer *line_for(const Session *session, WireState *state)
{
    Env *env = session->env;
    if (awaits_snapshot(session)) {
        if (env->snapshot_line.length == 0) {
            describe_snapshot(session->room, state, &env->snapshot_line);
            session->room->audience.snapshot_work =
                1 + (int)(env->snapshot_line.length / WORK_SEND_BYTES);
        }
        return &env->snapshot_line;
    }
    if (session->wants_deltas)
        return &env->delta_line;
    if (env->tick_line.length == 0)
        tick_line_encode(state, &env->tick_line);
    return &env->tick_line;
}

/* Nobody is charged for the line here: a tick's is free, and a snapshot has been paid for. */
static void send_state(Session *session, WireState *state)
{
    Env *env = session->env;
    const Buffer *line = line_for(session, state);
    if (line->length == 0)
        return;
    int64_t work_before = env->work;
    session->feed = FEED_LIVE;
    session->sent_tick = state->tick;
    session_send_line(session, line);
    env->work = 0;
    if (session->overlay)
        send_plans_if_affordable(session);
    env->work = work_before;
}

/* A room has one baseline for all who take deltas. So when one of them gets a snapshot, the others
 * get a delta, even an empty one. */
static void prepare_delta(Room *room, WireState *state)
{
    Audience *audience = &room->audience;
    bool followed = false;
    bool joined = false;
    LIST_EACH (Session, session, &audience->sessions, in_room) {
        followed |= session->wants_deltas && session->feed == FEED_LIVE;
        joined |= session->wants_deltas && awaits_snapshot(session);
    }
    /* In lockstep every tick needs a line, for the players to ack. */
    bool may_skip = !room->env->config.lockstep;
    if (!joined &&
        (!followed || (may_skip && baseline_advance_if_right(&audience->baseline, state))))
        return;
    describe_ghost_turns(room, state);
    if (followed) {
        Delta delta;
        baseline_compose(&audience->baseline, state, &delta);
        delta_line_encode(&delta, &room->env->delta_line);
        return;
    }
    baseline_reset(&audience->baseline, state, &room->match.game.grid);
}

void broadcast_state(Room *room, const GameEvents *events)
{
    Audience *audience = &room->audience;
    const Game *game = &room->match.game;
    Phase phase = describe_phase(room);
    bool new_layout = game->layout_changes != audience->sent_layout;
    bool needs_snapshot = audience->needs_snapshot || phase != audience->sent_phase ||
                          game->level != audience->sent_level ||
                          game->lives != audience->sent_lives || new_layout;
    audience->needs_snapshot = false;
    audience->sent_phase = phase;
    audience->sent_level = game->level;
    audience->sent_lives = game->lives;
    audience->sent_layout = game->layout_changes;
    audience->heartbeat_ms = room->env->now_ms + HEARTBEAT_MS;
    audience->watchers_changed &= !needs_snapshot;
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
    prepare_delta(room, &state);
    LIST_EACH (Session, session, &audience->sessions, in_room)
        if (session->feed == FEED_LIVE || awaits_snapshot(session))
            send_state(session, &state);
}

/* Returns whether the rate allows one more, and counts it. If not, there will be a sweep when it
 * does. */
static bool take_or_await(Env *env, RateLimiter *limiter, Rate rate)
{
    if (env_allows(env, limiter, rate))
        return true;
    env_sweep_by(env, env->now_ms + rate.refill_ms);
    return false;
}

void broadcast_changes(Room *room)
{
    Audience *audience = &room->audience;
    if (audience->watchers_changed && !audience->needs_snapshot &&
        take_or_await(room->env, &audience->watcher_snapshots, WATCHERS_RATE))
        room_needs_snapshot(room);
    if (audience->needs_snapshot && !room_is_ticking(room) &&
        take_or_await(room->env, &audience->snapshots, SNAPSHOT_RATE))
        broadcast_state(room, &(GameEvents){0});
}

void broadcast_catch_up(Session *session)
{
    if (!awaits_snapshot(session))
        return;
    Room *room = session->room;
    WireState state;
    forget_lines(session->env);
    describe_state(room, &(GameEvents){0}, &state);
    send_state(session, &state);
    room->env->work += 2 * (int64_t)room->audience.snapshot_work;
    /* A snapshot between two ticks can't match the room's baseline, so the next tick must bring
     * another. */
    if (room_is_ticking(room) && session->feed == FEED_LIVE)
        session->feed = FEED_NEEDS_SNAPSHOT;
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
    LIST_EACH (Session, session, &room->audience.sessions, in_room)
        if (session->feed != FEED_NEW)
            session_send_line(session, line);
}

void broadcast_notice(Room *room, const char *sentence)
{
    ServerMessage message = {.type = SERVER_NOTICE};
    TEXT_COPY(message.notice, sentence);
    broadcast_message(room, &message);
}

void broadcast_bots_words(Room *room)
{
    for (int id = 0; id < MAX_PLAYERS && room->match.bots; id++) {
        const char *words = bots_take_words(room->match.bots, id);
        if (!words)
            continue;
        ServerMessage message = {.type = SERVER_SAYS, .says = {id, "", describe_order(room, id)}};
        TEXT_COPY(message.says.text, words);
        broadcast_message(room, &message);
    }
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
