/* How each of the server's messages changes a room state. */
#include <stdlib.h>
#include <string.h>

#include "client/model/sync/room_state.h"
#include "common/base/alloc.h"
#include "common/base/text.h"

enum { POPUP_MS = 1200, SHOUT_MS = 2500 };

static void drop_plans(RoomState *room)
{
    free(room->plans.plans);
    room->plans = (PlanList){0};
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

static bool check_state(const RoomState *room, const WireState *state, const Grid *maze,
                        Problem *problem)
{
    int unit = room->welcome.unit;
    if (unit == 0 || !maze->tiles)
        return problem_set(problem, "State came before the welcome or the maze.");
    bool fits = actors_fit(state->players, state->player_count, maze, unit) &&
                actors_fit(state->ghosts, state->ghost_count, maze, unit) &&
                tiles_fit(state->eaten, state->eaten_count, maze) &&
                grid_contains(maze, state->fruit) && grid_contains(maze, state->team.item_tile);
    fits = fits && grid_contains(maze, state->team.crown.tile) &&
           grid_contains(maze, state->team.crown.throne);
    for (int i = 0; i < state->team.boss.blasts.count; i++)
        fits = fits && grid_contains(maze, state->team.boss.blasts.items[i].tile);
    for (int i = 0; i < state->event_count; i++)
        fits = fits && grid_contains(maze, state->events[i].tile);
    return fits || problem_set(problem, "A position is off the maze.");
}

static void remark_on_catch(RoomState *room, const WireState *state, int id, int64_t now_ms)
{
    bool help_is_near = wire_state_has_standing(state);
    if (id == room->welcome.id && !room_state_is_shared(room))
        room_state_remark(room, REMARK_ALERT, now_ms, "Caught!%s",
                          help_is_near ? " A teammate's touch revives you for free." : "");
    else
        room_state_remark(room, REMARK_ALERT, now_ms, "%s is down!%s", room_state_name(room, id),
                          help_is_near ? " A touch revives them for free." : "");
}

static void remark_on_event(RoomState *room, const WireState *state, const GameEvent *event,
                            int64_t now_ms)
{
    const char *remark = event_facts[event->kind].remark;
    const char *name = room_state_name(room, event->player);
    const WireActor *before = room_state_player(room, event->player);
    if (event->kind == EVENT_REVIVE && before && before->state == WIRE_DOWN)
        room_state_remark(room, REMARK_NOTICE, now_ms, "The medic revives %s!", name);
    else if (remark[0] && event->partner != NOBODY)
        room_state_remark(room, REMARK_NOTICE, now_ms, "%s and %s %s", name,
                          room_state_name(room, event->partner), remark);
    else if (remark[0])
        room_state_remark(room, REMARK_NOTICE, now_ms, "%s %s", name, remark);
    else if (event->kind == EVENT_CAUGHT)
        remark_on_catch(room, state, event->player, now_ms);
    else if (event->kind == EVENT_LIFE_LOST && !modes[room->snapshot.mode].clock_ticks)
        room_state_remark(room, REMARK_ALERT, now_ms, "The team lost a life.");
    else if (event->kind == EVENT_EXTRA_LIFE)
        room_state_remark(room, REMARK_NOTICE, now_ms, "Extra life!");
    else if (event->kind == EVENT_REFILL)
        room_state_remark(room, REMARK_NOTICE, now_ms, "The %s half is new. Points count x%d!",
                          event->tile.x < room->snapshot.maze.width / 2 ? "left" : "right",
                          state->team.multiplier);
}

/* Makes the headlines that tell what has just happened. The room has not taken `state` yet. */
static void remark_on_state(RoomState *room, const WireState *state, int64_t now_ms)
{
    for (int i = 0; i < state->event_count; i++)
        remark_on_event(room, state, &state->events[i], now_ms);
    int won = medals_won(&room->snapshot.medals, state->score);
    if (room->snapshot.phase == PHASE_PLAYING &&
        won > medals_won(&room->snapshot.medals, room->snapshot.state.score))
        room_state_remark(room, REMARK_NOTICE, now_ms, "That is %s!", medal_words[won - 1]);
    if (room->snapshot.phase == PHASE_PLAYING && room->snapshot.state.team.goal_left > 0 &&
        state->team.goal_left == 0)
        room_state_remark(room, REMARK_NOTICE, now_ms,
                          "The goal is met, and the ghosts flee. Eat them!");
}

static void note_event(RoomState *room, const GameEvent *event, int64_t now_ms)
{
    room->frozen |= event->kind == item_event(ITEM_FREEZE);
    room->shielded |= event->kind == item_event(ITEM_SHIELD);
    memmove(room->popups + 1, room->popups, (KEPT_POPUPS - 1) * sizeof(Popup));
    room->popups[0] = (Popup){*event, now_ms, now_ms + POPUP_MS};
    room->popup_count++;
}

static bool any_is(const WireActor *actors, int count, int state)
{
    for (int i = 0; i < count; i++)
        if (actors[i].state == state)
            return true;
    return false;
}

static void take_state(RoomState *room, const WireState *state, int64_t now_ms)
{
    if (state->hunted_ticks > room->snapshot.state.hunted_ticks)
        room->power_span_ticks = state->hunted_ticks;
    if (state->team.gates_open != room->snapshot.state.team.gates_open)
        grid_set_gates(&room->snapshot.maze, state->team.gates_open);
    remark_on_state(room, state, now_ms);
    room->snapshot.state = *state;
    room->state_at_ms = now_ms;
    for (int i = 0; i < state->eaten_count; i++) {
        if (tile_is_food(grid_at(&room->snapshot.maze, state->eaten[i]))) {
            grid_set(&room->snapshot.maze, state->eaten[i], TILE_FLOOR);
            room->food_left--;
        }
    }
    for (int i = 0; i < state->event_count; i++)
        note_event(room, &state->events[i], now_ms);
    room->frozen &= any_is(state->ghosts, state->ghost_count, GHOST_STUNNED);
    room->shielded &= any_is(state->players, state->player_count, WIRE_SAFE);
}

/* Somebody who arrives as a stage is cleared has not earned its stars. */
static void note_stars(RoomState *room, const Snapshot *snapshot)
{
    const Snapshot *before = &room->snapshot;
    if (!snapshot->stars || before->stars || !room_state_stage(room) ||
        room_state_is_between_games(room) || snapshot->level != before->level ||
        room->welcome.id == NOBODY)
        return;
    progress_note(&room->earned, &room->welcome.journey, snapshot->level, snapshot->stars,
                  (BestTime){room_state_team(room), snapshot->stage_ticks});
}

/* Nor has somebody who arrives at the results played that daily. */
static void note_daily(RoomState *room, const Snapshot *snapshot)
{
    if (snapshot->phase != room->snapshot.phase)
        room->finished_daily = snapshot->phase == PHASE_OVER && modes[snapshot->mode].daily &&
                               room->snapshot.phase != PHASE_LOBBY && room->welcome.id != NOBODY;
}

static void take_snapshot(RoomState *room, const Snapshot *snapshot, int64_t now_ms)
{
    WireState before = room->snapshot.state;
    bool has_ended = snapshot->phase == PHASE_OVER && room->snapshot.phase != PHASE_OVER;
    note_stars(room, snapshot);
    note_daily(room, snapshot);
    if (snapshot->level != room->snapshot.level || snapshot->phase != room->snapshot.phase) {
        room->phase_at_ms = now_ms;
        for (int i = 0; i < KEPT_POPUPS; i++)
            room->popups[i].until_ms = 0;
    }
    drop_plans(room);
    grid_free(&room->snapshot.maze);
    room->snapshot = *snapshot;
    room->snapshot.state = before;
    room->snapshot.maze = grid_copy(&snapshot->maze);
    room->food_left =
        grid_count(&snapshot->maze, TILE_DOT) + grid_count(&snapshot->maze, TILE_COOKIE);
    take_state(room, &snapshot->state, now_ms);
    if (has_ended && room->headline.kind == REMARK_ALERT) /* nobody is left to act on it */
        room->headline = (Remark){0};
}

static bool take_plans(RoomState *room, const PlanList *list, Problem *problem)
{
    for (int i = 0; i < list->count; i++) {
        const GhostPlan *plan = &list->plans[i];
        if (!grid_contains(&room->snapshot.maze, plan->target) ||
            !tiles_fit(plan->path, plan->path_length, &room->snapshot.maze))
            return problem_set(problem, "A ghost's path is off the maze.");
    }
    size_t size = list->count * sizeof *list->plans;
    room->plans.plans = memcpy(alloc_resize(room->plans.plans, size), list->plans, size);
    room->plans.count = list->count;
    return true;
}

static bool take_welcome(RoomState *room, const Welcome *welcome, Problem *problem)
{
    if (welcome->protocol != PROTOCOL_VERSION)
        return problem_set(problem, "The protocol version is %d, and this client speaks %d.",
                           welcome->protocol, PROTOCOL_VERSION);
    if (welcome->unit != room->welcome.unit) /* the positions that we hold are in the old unit */
        room_state_free(room);
    room->welcome = *welcome;
    if (welcome->journey.stage_count == 0)
        room->welcome.journey = *journey_plan_old();
    memset(room->welcome.token, 0, sizeof room->welcome.token);
    return true;
}

/* KEPT_MUTES if the name is not there. */
static int find_mute(const RoomState *room, const char *name)
{
    const char *bare = text_after(name, WATCHING_MARK);
    for (int i = 0; i < KEPT_MUTES && room->muted[i][0]; i++)
        if (strcmp(room->muted[i], name) == 0 || (bare && strcmp(room->muted[i], bare) == 0))
            return i;
    return KEPT_MUTES;
}

bool room_state_is_muted(const RoomState *room, const char *name)
{
    return find_mute(room, name) < KEPT_MUTES;
}

static void forget_chat_of(RoomState *room, const char *name)
{
    Phrase start = phrase_format("%s: ", name);
    int kept = 0;
    for (int i = 0; i < KEPT_CHAT_LINES; i++)
        if (!text_after(room->chat[i].text, start.text))
            room->chat[kept++] = room->chat[i];
    memset(room->chat + kept, 0, (KEPT_CHAT_LINES - kept) * sizeof(Remark));
}

void room_state_toggle_mute(RoomState *room, const char *name)
{
    int at = find_mute(room, name);
    if (at < KEPT_MUTES) {
        memmove(room->muted + at, room->muted + at + 1,
                (KEPT_MUTES - 1 - at) * sizeof *room->muted);
        room->muted[KEPT_MUTES - 1][0] = '\0';
        return;
    }
    memmove(room->muted + 1, room->muted, (KEPT_MUTES - 1) * sizeof *room->muted);
    TEXT_COPY(room->muted[0], name);
    forget_chat_of(room, name);
}

static void note_speech(RoomState *room, int id, const char *name, const char *text, int64_t now_ms)
{
    room_state_remark(room, REMARK_CHAT, now_ms, "%s: %s", name, text);
    room->headline.speaker = id;
}

static void show_bubble(RoomState *room, int id, Callout kind, const char *text, int64_t now_ms)
{
    room->callouts[id] = (ActiveCallout){kind, "", now_ms, now_ms + SHOUT_MS};
    TEXT_COPY(room->callouts[id].text, text);
}

bool room_state_apply(RoomState *room, const ServerMessage *message, int64_t now_ms,
                      Problem *problem)
{
    switch (message->type) {
    case SERVER_WELCOME:
        return take_welcome(room, &message->welcome, problem);
    case SERVER_SNAPSHOT:
        if (!check_state(room, &message->snapshot.state, &message->snapshot.maze, problem))
            return false;
        take_snapshot(room, &message->snapshot, now_ms);
        break;
    case SERVER_TICK:
        if (!check_state(room, &message->tick, &room->snapshot.maze, problem))
            return false;
        take_state(room, &message->tick, now_ms);
        break;
    case SERVER_PLANS:
        return take_plans(room, &message->plans, problem);
    case SERVER_CHAT:
        if (room_state_is_muted(room, message->chat.name))
            break;
        note_speech(room, message->chat.id, message->chat.name, message->chat.text, now_ms);
        memmove(room->chat + 1, room->chat, (KEPT_CHAT_LINES - 1) * sizeof(Remark));
        room->chat[0] = room->headline;
        break;
    case SERVER_CALLOUT:
        if (room_state_is_muted(room, room_state_name(room, message->callout.id)))
            break;
        note_speech(room, message->callout.id, room_state_name(room, message->callout.id),
                    callout_phrases[message->callout.kind], now_ms);
        show_bubble(room, message->callout.id, message->callout.kind,
                    callout_phrases[message->callout.kind], now_ms);
        break;
    case SERVER_SAYS:
        show_bubble(room, message->says.id, CALLOUT_COUNT, message->says.text, now_ms);
        for (int i = 0; i < room->snapshot.roster_count; i++)
            if (room->snapshot.roster[i].id == message->says.id)
                room->snapshot.roster[i].order = message->says.order;
        break;
    case SERVER_NOTICE:
        room_state_remark(room, REMARK_NOTICE, now_ms, "%s", message->notice);
        break;
    default:
        break;
    }
    return true;
}
