#include "client/model/sync/commentary.h"

static void note_catch(RoomState *room_state, const WireState *state, int id, int64_t now_ms)
{
    bool help_is_near = false;
    for (int i = 0; i < state->player_count; i++)
        help_is_near |= state->players[i].state <= WIRE_SAFE;
    if (id == room_state->welcome.id && !room_state_is_shared(room_state))
        room_state_remark(room_state, REMARK_ALERT, now_ms, "Caught!%s",
                          help_is_near ? " A teammate's touch revives you for free." : "");
    else
        room_state_remark(room_state, REMARK_ALERT, now_ms, "%s is down!%s",
                          room_state_name(room_state, id),
                          help_is_near ? " A touch revives them for free." : "");
}

static void note_event(RoomState *room_state, const WireState *state, const GameEvent *event,
                       int64_t now_ms)
{
    const char *remark = event_facts[event->kind].remark;
    const char *name = room_state_name(room_state, event->player);
    const WireActor *before = room_state_player(room_state, event->player);
    if (event->kind == EVENT_REVIVE && before && before->state == WIRE_DOWN)
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "The medic revives %s!", name);
    else if (remark[0])
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "%s %s", name, remark);
    else if (event->kind == EVENT_CAUGHT)
        note_catch(room_state, state, event->player, now_ms);
    else if (event->kind == EVENT_LIFE_LOST && !modes[room_state->snapshot.mode].clock_ticks)
        room_state_remark(room_state, REMARK_ALERT, now_ms, "The team lost a life.");
    else if (event->kind == EVENT_EXTRA_LIFE)
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "Extra life!");
    else if (event->kind == EVENT_REFILL)
        room_state_remark(room_state, REMARK_NOTICE, now_ms,
                          "The %s half is new. Points count x%d!",
                          event->tile.x < room_state->snapshot.maze.width / 2 ? "left" : "right",
                          state->team.multiplier);
}

void commentary_on_state(RoomState *room_state, const WireState *state, int64_t now_ms)
{
    for (int i = 0; i < state->event_count; i++)
        note_event(room_state, state, &state->events[i], now_ms);
    if (room_state->snapshot.phase == PHASE_PLAYING &&
        room_state->snapshot.state.team.goal_left > 0 && state->team.goal_left == 0)
        room_state_remark(room_state, REMARK_NOTICE, now_ms,
                          "The goal is met, and the ghosts flee. Eat them!");
}

void commentary_on_stars(RoomState *room_state, int stars, int64_t now_ms)
{
    int stage = room_state->snapshot.level;
    int count = progress_count_stars(&(Progress){{stars}});
    if (journey_ends_world(stage))
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "%s is won! %s gave %d of %d stars.",
                          journey_worlds[(stage - 1) / STAGES_PER_WORLD],
                          journey_stage(stage)->name, count, STARS_PER_STAGE);
    else
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "%s gave %d of %d stars.",
                          journey_stage(stage)->name, count, STARS_PER_STAGE);
}
