#include "client/view/hud/hud.h"

#include <stdio.h>

#include "client/view/draw/cast.h"
#include "common/base/text.h"

enum { NAME_COLUMNS_IN_LIST = 5, PHRASE_SIZE = 48 };

static const GhostPlan *plan_of(const Scene *scene, int ghost_id)
{
    const PlanList *list = &scene->room_state->plans;
    for (int i = 0; scene->overlay && i < list->count; i++)
        if (list->plans[i].id == ghost_id)
            return &list->plans[i];
    return NULL;
}

int ghost_list_rows(const Scene *scene)
{
    return scene->room_state->snapshot.state.ghost_count * (scene->overlay ? 2 : 1);
}

static const char *state_name(int state)
{
    return state == WIRE_IN_BOX ? "in box" : wire_ghost_state_names[state];
}

/* The ghost's name, and then its figure, give way where the panel is narrow. */
static void write_ghost(Pen *pen, GhostPose pose, const char *phrase)
{
    int spare = pen_columns_left(pen) - text_columns(phrase);
    if (spare >= FIGURE_COLUMNS)
        pen_ghost(pen, pose);
    if (spare >= FIGURE_COLUMNS + NAME_COLUMNS_IN_LIST)
        pen_print(pen, style_plain(INK_GHOST + pose.character), "%-*s", NAME_COLUMNS_IN_LIST,
                  cast_member(pose.character).name);
    pen_print(pen, style_plain(spare >= FIGURE_COLUMNS ? INK_TEXT : INK_GHOST + pose.character),
              "%s ", phrase);
}

static void write_reason(Pen *pen, const RoomState *room_state, const WireTransition *transition)
{
    static const char *const reasons[WIRE_REASON_UNKNOWN + 1] = {
        [WIRE_REASON_NEW_LEVEL] = "a new start",
        [WIRE_REASON_LEFT_BOX] = "its wait is over",
        [WIRE_REASON_SAW_PREY] = "it saw a player",
        [WIRE_REASON_LOST_PREY] = "nobody is in sight",
        [WIRE_REASON_COOKIE] = "a power cookie",
        [WIRE_REASON_COOKIE_ENDED] = "the cookie ran out",
        [WIRE_REASON_EATEN] = "it was eaten",
        [WIRE_REASON_CAME_HOME] = "it came home",
        [WIRE_REASON_STUNNED] = "a link or a freeze",
        [WIRE_REASON_RECOVERED] = "the stun wore off",
        [WIRE_REASON_UNKNOWN] = "",
    };
    pen_to_column(pen, 1);
    if (transition->reason != WIRE_REASON_SAW_PREY || transition->player == NOBODY) {
        pen_print(pen, style_plain(INK_FAINT), "%s", reasons[transition->reason]);
        return;
    }
    char distance[PHRASE_SIZE];
    snprintf(distance, sizeof distance, ", %d tile%s away", transition->tiles,
             transition->tiles == 1 ? "" : "s");
    pen_fit(pen, style_bold(INK_BRIGHT), room_state_name(room_state, transition->player),
            pen_columns_left(pen) - text_columns(distance));
    pen_print(pen, style_plain(INK_FAINT), "%s", distance);
}

static void write_transition(Pen *pen, const Scene *scene, const WireActor *ghost,
                             const WireTransition *transition)
{
    char phrase[PHRASE_SIZE];
    if ((int)transition->from == ghost->state || transition->reason == WIRE_REASON_NEW_LEVEL)
        snprintf(phrase, sizeof phrase, "%s:", state_name(ghost->state));
    else
        snprintf(phrase, sizeof phrase, "%s → %s:", state_name(transition->from),
                 state_name(ghost->state));
    write_ghost(pen, scene_ghost_pose(scene, ghost), phrase);
    pen_down(pen, 1);
    write_reason(pen, scene->room_state, transition);
}

void ghost_list_write(Pen *pen, const Scene *scene)
{
    const WireState *state = &scene->room_state->snapshot.state;
    for (int i = 0; i < state->ghost_count && pen_rows_left(pen) > 0; i++) {
        const WireActor *ghost = &state->ghosts[i];
        const GhostPlan *plan = plan_of(scene, ghost->id);
        if (plan && plan->transition.present && pen_rows_left(pen) > 1) {
            write_transition(pen, scene, ghost, &plan->transition);
        } else {
            write_ghost(pen, scene_ghost_pose(scene, ghost), state_name(ghost->state));
            if (plan && plan->prey != NOBODY && ghost->state == WIRE_CHASE)
                pen_fit(pen, style_bold(INK_BRIGHT), room_state_name(scene->room_state, plan->prey),
                        pen_columns_left(pen));
        }
        pen_down(pen, 1);
    }
    pen_down(pen, 1);
}
