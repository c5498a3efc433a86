#include "client/model/sync/commentary.h"

static void note_catch(Mirror *mirror, const WireState *state, int id, int64_t now_ms)
{
    bool help_is_near = false;
    for (int i = 0; i < state->player_count; i++)
        help_is_near |= state->players[i].state <= WIRE_SAFE;
    if (id == mirror->welcome.id && !mirror_is_shared(mirror))
        mirror_remark(mirror, REMARK_ALERT, now_ms, "Caught!%s",
                      help_is_near ? " A teammate's touch revives you for free." : "");
    else
        mirror_remark(mirror, REMARK_ALERT, now_ms, "%s is down!%s", mirror_name(mirror, id),
                      help_is_near ? " A touch revives them for free." : "");
}

static void note_event(Mirror *mirror, const WireState *state, const WireEvent *event,
                       int64_t now_ms)
{
    /* Each follows the name of the event's player. */
    static const char *const deeds[WIRE_EVENT_UNKNOWN + 1] = {
        [WIRE_EVENT_REVIVE] = "to the rescue!",
        [WIRE_EVENT_LINK] = "closed a link, and the ghost in it is stunned!",
        [WIRE_EVENT_PINCER] = "closed a pincer: more points, and more time!",
        [WIRE_EVENT_RELAY] = "took over the chain, so the cookie lasts longer!",
        [WIRE_EVENT_FREEZE] = "froze the ghosts!",
        [WIRE_EVENT_SHIELD] = "shields the team: everybody is safe for a moment!",
        [WIRE_EVENT_MEDIC] = "found a medic, who revives the fallen!",
        [WIRE_EVENT_BOOST] = "boosts the team: everybody is faster!",
    };
    const char *name = mirror_name(mirror, event->player);
    const WireActor *before = mirror_player(mirror, event->player);
    if (event->kind == WIRE_EVENT_REVIVE && before && before->state == WIRE_DOWN)
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "The medic revives %s!", name);
    else if (deeds[event->kind])
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "%s %s", name, deeds[event->kind]);
    else if (event->kind == WIRE_EVENT_CAUGHT)
        note_catch(mirror, state, event->player, now_ms);
    else if (event->kind == WIRE_EVENT_LIFE_LOST && !modes[mirror->room.mode].clock_ticks)
        mirror_remark(mirror, REMARK_ALERT, now_ms, "The team lost a life.");
    else if (event->kind == WIRE_EVENT_EXTRA_LIFE)
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "Extra life!");
    else if (event->kind == WIRE_EVENT_REFILL)
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "The %s half is new. Points count x%d!",
                      event->tile.x < mirror->room.maze.width / 2 ? "left" : "right",
                      state->team.multiplier);
}

void commentary_on_state(Mirror *mirror, const WireState *state, int64_t now_ms)
{
    for (int i = 0; i < state->event_count; i++)
        note_event(mirror, state, &state->events[i], now_ms);
    if (mirror->room.phase == PHASE_PLAYING && mirror->room.state.team.goal_left > 0 &&
        state->team.goal_left == 0)
        mirror_remark(mirror, REMARK_NOTICE, now_ms,
                      "The goal is met, and the ghosts flee. Eat them!");
}

void commentary_on_stars(Mirror *mirror, int stars, int64_t now_ms)
{
    int stage = mirror->room.level;
    int count = progress_count_stars(&(Progress){{stars}});
    if (stage % STAGES_PER_WORLD == 0)
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "%s is won! %s gave %d of %d stars.",
                      journey_worlds[(stage - 1) / STAGES_PER_WORLD], journey_stage(stage)->name,
                      count, STARS_PER_STAGE);
    else
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "%s gave %d of %d stars.",
                      journey_stage(stage)->name, count, STARS_PER_STAGE);
}
