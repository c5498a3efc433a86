#include "client/model/sync/timeline.h"

#include <string.h>

#include "common/base/alloc.h"
#include "protocol/dead_reckoning.h"

enum {
    RING_TICKS = TIMELINE_PAST_TICKS + 1 + TIMELINE_FUTURE_TICKS,
    /* A key that changes nothing is never answered. */
    KEY_LIFE_TICKS = TICKS_PER_SECOND,
};

static WireState *slot(const Timeline *timeline, int tick)
{
    return &timeline->states[tick % RING_TICKS];
}

const WireState *timeline_at(const Timeline *timeline, int tick)
{
    return slot(timeline, clamp_int(tick, timeline->first_tick, timeline->last_tick));
}

void timeline_free(Timeline *timeline)
{
    free(timeline->states);
    grid_free(&timeline->maze);
    *timeline = (Timeline){0};
}

static void drop_keys(Timeline *timeline, int count)
{
    timeline->key_count -= count;
    memmove(timeline->keys, timeline->keys + count, timeline->key_count * sizeof(PendingKey));
}

void timeline_add_key(Timeline *timeline, PendingKey key)
{
    drop_keys(timeline, timeline->key_count == MAX_PENDING_KEYS);
    timeline->keys[timeline->key_count++] = key;
}

void timeline_confirm(Timeline *timeline, const RoomState *room, bool follows_on)
{
    const WireState *state = &room->snapshot.state;
    const WireActor *own = room_state_own_player(room);
    if (!timeline->states)
        timeline->states = alloc_zeroed(RING_TICKS, sizeof(WireState));
    wire_state_copy(slot(timeline, state->tick), state);
    timeline->first_tick =
        follows_on ? max_int(timeline->first_tick, state->tick - TIMELINE_PAST_TICKS) : state->tick;
    timeline->confirmed_tick = timeline->last_tick = state->tick;
    int done = 0;
    for (int i = 0; i < timeline->key_count; i++) {
        const PendingKey *key = &timeline->keys[i];
        if (!own || own->key_number == key->number ||
            abs(state->tick - key->at_tick) > KEY_LIFE_TICKS)
            done = i + 1;
    }
    drop_keys(timeline, done);
}

static bool meets_ghost(const Body *body, const WireState *state, const Grid *maze)
{
    for (int i = 0; i < state->ghost_count; i++) {
        const WireActor *ghost = &state->ghosts[i];
        Body other = course_body(ghost);
        if ((wire_ghost_is_hunter(ghost) || ghost->state == GHOST_HUNTED) &&
            bodies_touch(body, &other, maze))
            return true;
    }
    return false;
}

/* Applies a key as the server will: a late turn puts the player back on the junction that it has
 * just missed, unless a ghost is there. */
static void press(WireActor *own, Run *run, Turn turn, const WireState *state, const Grid *maze)
{
    Body body = course_body(own);
    Body junction;
    own->wanted = turn.dir;
    int back = motion_find_missed_junction(&body, run, maze, state->tick, turn, &junction);
    if (back == 0 || state->timer_ticks > 0 || meets_ghost(&junction, state, maze))
        return;
    own->x = junction.x;
    own->y = junction.y;
    own->dir = turn.dir;
    own->effort += back * EFFORT_PER_UNIT;
    own->run_units = 0;
}

/* A figure does not run through a Hunter, nor the Hunter through it. They wait where they meet,
 * for the server to say what has come of it. */
static void stop_at_hunters(WireState *state, WireActor *own, const Grid *maze)
{
    Body body = course_body(own);
    for (WireActor *ghost = state->ghosts; ghost < state->ghosts + state->ghost_count; ghost++) {
        Body other = course_body(ghost);
        if (wire_ghost_is_hunter(ghost) && bodies_touch(&body, &other, maze))
            own->speed = ghost->speed = 0;
    }
}

static bool eats_cookie(const WireState *state, const Grid *maze)
{
    for (int i = 0; i < state->eaten_count; i++)
        if (grid_at(maze, state->eaten[i]) == TILE_COOKIE)
            return true;
    return false;
}

/* What the prediction tracks about this player from one tick to the next. */
typedef struct {
    int index; /* among the players, or -1 for a spectator */
    int keys_used;
    Run run;
    bool had_cookie;
} OwnGuess;

static void note_run(OwnGuess *guess, const WireActor *own, int tick)
{
    if (own->run_units < guess->run.units)
        guess->run = (Run){0};
    guess->run.units = own->run_units;
    motion_note_tick(&guess->run, tick);
}

static void guess_tick(Timeline *timeline, WireState *state, OwnGuess *guess)
{
    Grid *maze = &timeline->maze;
    WireActor *own = guess->index >= 0 ? &state->players[guess->index] : NULL;
    Turn turn = NO_TURN;
    while (guess->keys_used < timeline->key_count &&
           timeline->keys[guess->keys_used].at_tick <= state->tick)
        turn = timeline->keys[guess->keys_used++].turn;
    if (own && own->speed > 0 && turn.dir != DIR_NONE)
        press(own, &guess->run, turn, state, maze);
    dead_reckoning_extrapolate(state, maze);
    guess->had_cookie |= eats_cookie(state, maze);
    dead_reckoning_remove_eaten(state, maze);
    if (!own)
        return;
    note_run(guess, own, state->tick);
    if (own->state == WIRE_ALIVE && !guess->had_cookie)
        stop_at_hunters(state, own, maze);
}

void timeline_guess(Timeline *timeline, const RoomState *room, int tick)
{
    const WireActor *own = room_state_own_player(room);
    OwnGuess guess = {.index = own ? (int)(own - room->snapshot.state.players) : -1};
    for (int past = timeline->first_tick; own && past <= timeline->confirmed_tick; past++)
        note_run(&guess, &slot(timeline, past)->players[guess.index], past);
    grid_free(&timeline->maze);
    timeline->maze = grid_copy(&room->snapshot.maze);
    timeline->last_tick = timeline->confirmed_tick;
    while (timeline->last_tick < min_int(tick, timeline->confirmed_tick + TIMELINE_FUTURE_TICKS)) {
        WireState *state = slot(timeline, timeline->last_tick + 1);
        wire_state_copy(state, slot(timeline, timeline->last_tick++));
        guess_tick(timeline, state, &guess);
    }
}
