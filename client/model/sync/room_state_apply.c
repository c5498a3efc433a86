/* How each of the server's messages changes a mirror. */
#include <stdlib.h>
#include <string.h>

#include "client/model/sync/commentary.h"
#include "client/model/sync/room_state.h"
#include "common/base/alloc.h"

enum { POPUP_MS = 1200, SHOUT_MS = 2500 };

static void drop_plans(Mirror *mirror)
{
    free(mirror->plans.plans);
    mirror->plans = (PlanList){0};
}

static bool actors_fit(const WireActor *actors, int count, const Grid *maze, int unit)
{
    for (int i = 0; i < count; i++)
        if (!grid_contains(maze, (Point){actors[i].x / unit, actors[i].y / unit}))
            return false;
    return true;
}

static bool tiles_fit(const Point *tiles, int count, const Grid *maze)
{
    for (int i = 0; i < count; i++)
        if (!grid_contains(maze, tiles[i]))
            return false;
    return true;
}

static bool check_state(const Mirror *mirror, const WireState *state, const Grid *maze,
                        Problem *problem)
{
    int unit = mirror->welcome.unit;
    if (unit == 0 || !maze->tiles)
        return problem_set(problem, "State came before the welcome or the maze.");
    bool fits = actors_fit(state->players, state->player_count, maze, unit) &&
                actors_fit(state->ghosts, state->ghost_count, maze, unit) &&
                tiles_fit(state->eaten, state->eaten_count, maze) &&
                grid_contains(maze, state->fruit) && grid_contains(maze, state->team.item_tile);
    for (int i = 0; i < state->event_count; i++)
        fits = fits && grid_contains(maze, state->events[i].tile);
    return fits || problem_set(problem, "A position is off the maze.");
}

static void note_event(Mirror *mirror, const WireEvent *event, int64_t now_ms)
{
    mirror->frozen |= event->kind == WIRE_EVENT_FREEZE;
    mirror->shielded |= event->kind == WIRE_EVENT_SHIELD;
    memmove(mirror->popups + 1, mirror->popups, (KEPT_POPUPS - 1) * sizeof(Popup));
    mirror->popups[0] = (Popup){*event, now_ms, now_ms + POPUP_MS};
    mirror->popup_count++;
}

static bool any_is(const WireActor *actors, int count, int state)
{
    for (int i = 0; i < count; i++)
        if (actors[i].state == state)
            return true;
    return false;
}

static void take_state(Mirror *mirror, const WireState *state, int64_t now_ms)
{
    if (state->hunted_ticks > mirror->room.state.hunted_ticks)
        mirror->power_span_ticks = state->hunted_ticks;
    if (state->team.gates_open != mirror->room.state.team.gates_open)
        grid_set_gates(&mirror->room.maze, state->team.gates_open);
    commentary_on_state(mirror, state, now_ms);
    mirror->room.state = *state;
    mirror->state_at_ms = now_ms;
    for (int i = 0; i < state->eaten_count; i++) {
        if (tile_is_food(grid_at(&mirror->room.maze, state->eaten[i]))) {
            grid_set(&mirror->room.maze, state->eaten[i], TILE_FLOOR);
            mirror->food_left--;
        }
    }
    for (int i = 0; i < state->event_count; i++)
        note_event(mirror, &state->events[i], now_ms);
    mirror->frozen &= any_is(state->ghosts, state->ghost_count, WIRE_STUNNED);
    mirror->shielded &= any_is(state->players, state->player_count, WIRE_SAFE);
}

/* Somebody who arrives as a stage is cleared has not earned its stars. */
static void note_stars(Mirror *mirror, const Snapshot *snapshot, int64_t now_ms)
{
    const Snapshot *before = &mirror->room;
    if (!snapshot->stars || before->stars || !mirror_stage(mirror) ||
        mirror_is_between_games(mirror) || snapshot->level != before->level)
        return;
    if (mirror->welcome.id != NOBODY)
        mirror->earned.stars[snapshot->level - 1] |= snapshot->stars;
    commentary_on_stars(mirror, snapshot->stars, now_ms);
}

static void take_snapshot(Mirror *mirror, const Snapshot *snapshot, int64_t now_ms)
{
    WireState before = mirror->room.state;
    note_stars(mirror, snapshot, now_ms);
    if (snapshot->level != mirror->room.level || snapshot->phase != mirror->room.phase) {
        mirror->phase_at_ms = now_ms;
        for (int i = 0; i < KEPT_POPUPS; i++)
            mirror->popups[i].until_ms = 0;
    }
    drop_plans(mirror);
    grid_free(&mirror->room.maze);
    mirror->room = *snapshot;
    mirror->room.state = before;
    mirror->room.maze = grid_copy(&snapshot->maze);
    mirror->food_left =
        grid_count(&snapshot->maze, TILE_DOT) + grid_count(&snapshot->maze, TILE_COOKIE);
    take_state(mirror, &snapshot->state, now_ms);
}

static bool take_plans(Mirror *mirror, const PlanList *list, Problem *problem)
{
    for (int i = 0; i < list->count; i++) {
        const GhostPlan *plan = &list->plans[i];
        if (!grid_contains(&mirror->room.maze, plan->target) ||
            !tiles_fit(plan->path, plan->path_length, &mirror->room.maze))
            return problem_set(problem, "A ghost's path is off the maze.");
    }
    size_t size = list->count * sizeof *list->plans;
    mirror->plans.plans = memcpy(alloc_resize(mirror->plans.plans, size), list->plans, size);
    mirror->plans.count = list->count;
    return true;
}

static bool take_welcome(Mirror *mirror, const Welcome *welcome, Problem *problem)
{
    if (welcome->protocol != PROTOCOL_VERSION)
        return problem_set(problem, "The protocol version is %d, and this client speaks %d.",
                           welcome->protocol, PROTOCOL_VERSION);
    if (welcome->unit != mirror->welcome.unit) /* the positions that we hold are in the old unit */
        mirror_free(mirror);
    mirror->welcome = *welcome;
    memset(mirror->welcome.token, 0, sizeof mirror->welcome.token);
    return true;
}

static void note_speech(Mirror *mirror, int id, const char *name, const char *text, int64_t now_ms)
{
    mirror_remark(mirror, REMARK_CHAT, now_ms, "%s: %s", name, text);
    mirror->headline.speaker = id;
}

bool mirror_apply(Mirror *mirror, const ServerMessage *message, int64_t now_ms, Problem *problem)
{
    switch (message->type) {
    case SERVER_WELCOME:
        return take_welcome(mirror, &message->welcome, problem);
    case SERVER_SNAPSHOT:
        if (!check_state(mirror, &message->snapshot.state, &message->snapshot.maze, problem))
            return false;
        take_snapshot(mirror, &message->snapshot, now_ms);
        break;
    case SERVER_TICK:
        if (!check_state(mirror, &message->tick, &mirror->room.maze, problem))
            return false;
        take_state(mirror, &message->tick, now_ms);
        break;
    case SERVER_PLANS:
        return take_plans(mirror, &message->plans, problem);
    case SERVER_CHAT:
        note_speech(mirror, message->chat.id, message->chat.name, message->chat.text, now_ms);
        memmove(mirror->chat + 1, mirror->chat, (KEPT_CHAT_LINES - 1) * sizeof(Remark));
        mirror->chat[0] = mirror->headline;
        break;
    case SERVER_CALLOUT:
        note_speech(mirror, message->callout.id, mirror_name(mirror, message->callout.id),
                    callout_phrases[message->callout.kind], now_ms);
        mirror->shouts[message->callout.id] =
            (Shout){message->callout.kind, now_ms, now_ms + SHOUT_MS};
        break;
    case SERVER_NOTICE:
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "%s", message->notice);
        break;
    default:
        break;
    }
    return true;
}
