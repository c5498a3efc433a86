#include "client/model/sync/prediction.h"

#include <math.h>
#include <string.h>

#include "client/model/sync/feed.h"
#include "common/base/alloc.h"
#include "common/base/moment.h"
#include "protocol/dead_reckoning.h"

enum {
    /* When a delta is this late, the connection has stalled and everything waits. */
    OVERDUE_TICKS = 4,
    MAX_LEAD_TICKS = TIMELINE_FUTURE_TICKS - DELTA_EVERY_TICKS - OVERDUE_TICKS - 1,
    CLOCK_JUMP_TICKS = 6,    /* a clock that is farther off than this is set, and not eased */
    DISTANT_FRAME_TICKS = 3, /* for which a distant terminal shows one frame */
    CHASE_UNITS = 10 * UNITS_PER_TILE,
    WANDER_UNITS = 6 * UNITS_PER_TILE, /* one that wanders may be about to see the player */
    CLOSE_UNITS = 3 * UNITS_PER_TILE,
    JUMP_UNITS = 3 * UNITS_PER_TILE, /* a figure that is farther off was placed there */
    SMOOTHING_MS = 70,               /* in this time an error shrinks to about a third */
};

/* How much faster or slower than real time a clock may run to catch up with the server, and a ghost
 * to move between the server's tick and the player's. */
static const double clock_ease = 0.07;
static const double ghost_ease = 0.35;

static double ticks_in(int64_t ms)
{
    return (double)ms * TICKS_PER_SECOND / 1000;
}

static double toward(double value, double target, double most)
{
    return value + fmax(-most, fmin(target - value, most));
}

void prediction_free(Prediction *prediction)
{
    timeline_free(&prediction->timeline);
    if (prediction->frame)
        grid_free(&prediction->frame->snapshot.maze);
    free(prediction->frame);
    *prediction = (Prediction){0};
}

static bool has_same_actors(const WireState *a, const WireState *b)
{
    bool same = a->player_count == b->player_count && a->ghost_count == b->ghost_count;
    for (int i = 0; same && i < a->player_count; i++)
        same = a->players[i].id == b->players[i].id;
    return same;
}

static void note_state(Prediction *prediction, const RoomState *room, bool is_snapshot)
{
    const WireState *state = &room->snapshot.state;
    Timeline *timeline = &prediction->timeline;
    bool goes_on = prediction->ticking && state->tick == timeline->confirmed_tick + 1;
    prediction->ticking = feed_can_extrapolate(room);
    if (!goes_on) {
        const WireActor *own = room_state_own_player(room);
        tick_clock_stop(&prediction->clock);
        memset(prediction->figures, 0, sizeof prediction->figures);
        prediction->seen_tick = state->tick;
        /* The course may still name a key of an earlier client in this seat. */
        if (own && timeline->key_count == 0)
            prediction->key_number = own->key_number;
    }
    if (!prediction->ticking) {
        timeline->key_count = 0;
        return;
    }
    /* A countdown may be on another maze. */
    bool follows_on = goes_on && !(is_snapshot && state->timer_ticks > 0) &&
                      has_same_actors(state, timeline_at(timeline, timeline->confirmed_tick));
    timeline_confirm(timeline, room, follows_on);
}

void prediction_note_message(Prediction *prediction, const RoomState *room, ServerMessageType type,
                             int64_t now_ms)
{
    /* A welcome may have emptied the room state, and a snapshot follows it. */
    if (type == SERVER_WELCOME)
        prediction->ticking = false;
    if (type == SERVER_SNAPSHOT || type == SERVER_TICK)
        note_state(prediction, room, type == SERVER_SNAPSHOT);
    if (prediction->ticking && (type == SERVER_SNAPSHOT || type == SERVER_DELTA))
        tick_clock_note_line(&prediction->clock, room->snapshot.state.tick, now_ms);
}

static double follow_clock(double tick, double target, double passed_ticks, double limit)
{
    tick += passed_ticks;
    if (fabs(fmin(target, limit) - tick) > CLOCK_JUMP_TICKS)
        tick = target;
    return fmin(toward(tick, target, clock_ease * passed_ticks), limit);
}

static void advance_clocks(Prediction *prediction, int64_t now_ms)
{
    double passed = ticks_in(now_ms - prediction->advanced_ms);
    double received = tick_clock_received(&prediction->clock, now_ms);
    double lead = fmin(tick_clock_lead(&prediction->clock), MAX_LEAD_TICKS);
    double limit = prediction->timeline.confirmed_tick + DELTA_EVERY_TICKS + OVERDUE_TICKS;
    prediction->advanced_ms = now_ms;
    prediction->server_tick =
        fmax(follow_clock(prediction->server_tick, received, passed, limit), 0);
    prediction->own_tick =
        fmax(follow_clock(prediction->own_tick, received + lead, passed, limit + lead),
             prediction->server_tick);
}

ClientMessage prediction_press(Prediction *prediction, const RoomState *room, Direction dir,
                               int64_t now_ms)
{
    ClientMessage message = {.type = CLIENT_INPUT,
                             .input = {.dir = dir, .tick = room->snapshot.state.tick}};
    if (!prediction->ticking)
        return message;
    advance_clocks(prediction, now_ms);
    prediction->key_number = (prediction->key_number + 1) % KEY_NUMBERS;
    /* On a distant terminal, the key answers a frame that was drawn a round trip ago. */
    double lag = ticks_in(prediction->clock.lag_ms);
    int at = message.input.at = (int)fmax(prediction->own_tick - lag, 0);
    message.input.tick = lag > 0 ? max_int(at - DISTANT_FRAME_TICKS, 0)
                                 : clamp_int(prediction->seen_tick, at - 2, at);
    message.input.number = prediction->key_number;
    timeline_add_key(
        &prediction->timeline,
        (PendingKey){{dir, message.input.tick}, message.input.at, message.input.number});
    return message;
}

/* The shorter way, which may be through a tunnel. */
static double way_between(double from, double to, int tiles)
{
    return remainder(to - from, tiles * UNITS_PER_TILE);
}

static int wrapped(double position, int tiles)
{
    int size = tiles * UNITS_PER_TILE;
    return (int)(lround(position) % size + size) % size;
}

/* An actor's place in a state. */
typedef struct {
    bool is_ghost;
    int index;
} Role;

static const WireActor *actor_in(const WireState *state, Role role)
{
    return role.is_ghost ? &state->ghosts[role.index] : &state->players[role.index];
}

typedef struct {
    double x, y;
    Direction dir;
} Spot;

static Spot spot_at(const Timeline *timeline, Role role, double tick, const Grid *maze)
{
    const WireActor *before = actor_in(timeline_at(timeline, (int)tick), role);
    const WireActor *after = actor_in(timeline_at(timeline, (int)tick + 1), role);
    double dx = way_between(before->x, after->x, maze->width);
    double dy = way_between(before->y, after->y, maze->height);
    /* One that is put back to a junction must not first be drawn farther past it. */
    bool put_back = after->dir != direction_opposite(before->dir) &&
                    dx * direction_dx(before->dir) + dy * direction_dy(before->dir) < 0;
    double part = put_back || fabs(dx) + fabs(dy) > JUMP_UNITS ? 1 : tick - floor(tick);
    return (Spot){before->x + part * dx, before->y + part * dy, after->dir};
}

/* The timeline may now have the figure elsewhere at the tick of its last frame. That difference is
 * the prediction's error. It is added to the position and then fades, so the figure never jumps. */
static void place(const Timeline *timeline, Figure *figure, Role role, double tick, double fading,
                  WireActor *actor, const Grid *maze)
{
    if (figure->drawn && figure->tick >= timeline->first_tick) {
        Spot then = spot_at(timeline, role, figure->tick, maze);
        figure->error_x += way_between(then.x, figure->x, maze->width);
        figure->error_y += way_between(then.y, figure->y, maze->height);
    }
    if (fabs(figure->error_x) + fabs(figure->error_y) > JUMP_UNITS)
        fading = 0;
    Spot spot = spot_at(timeline, role, tick, maze);
    *figure = (Figure){true,
                       figure->ahead,
                       tick,
                       spot.x,
                       spot.y,
                       figure->error_x * fading,
                       figure->error_y * fading};
    actor->x = wrapped(spot.x + figure->error_x, maze->width);
    actor->y = wrapped(spot.y + figure->error_y, maze->height);
    actor->dir = spot.dir;
}

static int units_apart(const WireActor *a, const WireActor *b, const Grid *maze)
{
    Body first = course_body(a);
    Body second = course_body(b);
    return body_units_apart(&first, &second, maze);
}

static bool is_near(const WireActor *ghost, const WireActor *own, const Grid *maze)
{
    if (!own || own->state > WIRE_SAFE || ghost->state == GHOST_IN_BOX ||
        ghost->state == GHOST_RETURNING)
        return false;
    /* A wandering ghost ignores a safe player, but may chase it as soon as the safe time ends. */
    bool may_chase = ghost->state != GHOST_WANDER || own->state == WIRE_SAFE;
    return units_apart(ghost, own, maze) <= (may_chase ? CHASE_UNITS : WANDER_UNITS);
}

/* The figure falls where the server says, so the ghosts around it are set back to that moment. */
static void show_catch(Prediction *prediction, const WireActor *own, const RoomState *room)
{
    const WireState *state = &room->snapshot.state;
    double ahead = (state->tick - prediction->server_tick) /
                   fmax(prediction->own_tick - prediction->server_tick, 1);
    for (int i = 0; i < state->ghost_count; i++)
        if (units_apart(&state->ghosts[i], own, &room->snapshot.maze) <= CLOSE_UNITS)
            prediction->figures[FIRST_GHOST_ACTOR + i] = (Figure){.ahead = fmax(0, fmin(ahead, 1))};
}

static void place_actors(Prediction *prediction, const RoomState *room, int64_t passed_ms)
{
    WireState *state = &prediction->frame->snapshot.state;
    const Timeline *timeline = &prediction->timeline;
    const Grid *maze = &room->snapshot.maze;
    const WireActor *own = room_state_own_player(room);
    double lead = prediction->own_tick - prediction->server_tick;
    double fading = exp(-(double)passed_ms / SMOOTHING_MS);
    bool down = own && own->state == WIRE_DOWN;
    if (down && !prediction->was_down)
        show_catch(prediction, own, room);
    prediction->was_down = down;
    for (int i = 0; i < state->player_count; i++) {
        WireActor *player = &state->players[i];
        place(timeline, &prediction->figures[player->id], (Role){false, i},
              player->id == room->welcome.id ? prediction->own_tick : prediction->server_tick,
              player->state == WIRE_DOWN ? 0 : fading, player, maze);
    }
    for (int i = 0; i < state->ghost_count; i++) {
        Figure *figure = &prediction->figures[FIRST_GHOST_ACTOR + i];
        figure->ahead = toward(figure->ahead, is_near(&state->ghosts[i], own, maze),
                               ghost_ease * ticks_in(passed_ms) / fmax(lead, 1));
        place(timeline, figure, (Role){true, i}, prediction->server_tick + figure->ahead * lead,
              fading, &state->ghosts[i], maze);
    }
}

/* The dots that a figure has been drawn passing are gone. The score waits for the server. */
static void clear_passed_dots(Prediction *prediction, const RoomState *room)
{
    const WireActor *own = room_state_own_player(room);
    Grid *maze = &prediction->frame->snapshot.maze;
    int last = min_int((int)prediction->own_tick + 1, prediction->timeline.last_tick);
    for (int tick = prediction->timeline.confirmed_tick + 1; tick <= last; tick++) {
        const WireState *state = timeline_at(&prediction->timeline, tick);
        Body body = course_body(&state->players[own ? own - room->snapshot.state.players : 0]);
        for (int i = 0; i < state->eaten_count; i++)
            if (tick <= prediction->server_tick + 1 ||
                (own && point_equal(state->eaten[i], body_tile(&body, maze))))
                grid_set(maze, state->eaten[i], TILE_FLOOR);
    }
}

static void run_timers(Prediction *prediction)
{
    const Timeline *timeline = &prediction->timeline;
    const WireState *now =
        timeline_at(timeline, max_int((int)prediction->server_tick + 1, timeline->confirmed_tick));
    WireState *state = &prediction->frame->snapshot.state;
    state->tick = now->tick;
    state->timer_ticks = now->timer_ticks;
    state->hunted_ticks = now->hunted_ticks;
    state->team.clock_ticks = now->team.clock_ticks;
    state->team.par_ticks = now->team.par_ticks;
    /* The player's safe time is shown to end where on its way it really will. */
    const WireState *ahead =
        timeline_at(timeline, max_int((int)prediction->own_tick + 1, timeline->confirmed_tick));
    for (int i = 0; i < state->player_count; i++)
        if (state->players[i].id == prediction->frame->welcome.id)
            state->players[i].state = ahead->players[i].state;
}

const RoomState *prediction_frame(Prediction *prediction, const RoomState *room, int64_t now_ms)
{
    if (!prediction->ticking)
        return room;
    if (!prediction->frame)
        prediction->frame = alloc_zeroed(1, sizeof *room);
    grid_free(&prediction->frame->snapshot.maze);
    *prediction->frame = *room;
    prediction->frame->snapshot.maze = grid_copy(&room->snapshot.maze);
    advance_clocks(prediction, now_ms);
    timeline_guess(&prediction->timeline, room, (int)prediction->own_tick + 1);
    place_actors(prediction, room, now_ms - prediction->drawn_ms);
    clear_passed_dots(prediction, room);
    run_timers(prediction);
    prediction->drawn_ms = now_ms;
    prediction->seen_tick = (int)prediction->own_tick;
    return prediction->frame;
}

int64_t prediction_next_frame_ms(const Prediction *prediction, int64_t now_ms)
{
    if (!prediction->ticking)
        return NEVER_MS;
    return ((int64_t)ticks_in(now_ms) + 1) * 1000 / TICKS_PER_SECOND + 1;
}
