#include "client/view/hud/hud.h"

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { NAME_COLUMNS_IN_LIST = 5 };

static const GhostPlan *plan_of(const Scene *scene, int ghost_id)
{
    const PlanList *list = &scene->room->plans;
    for (int i = 0; scene->overlay && i < list->count; i++)
        if (list->plans[i].id == ghost_id)
            return &list->plans[i];
    return NULL;
}

int ghost_list_rows(const Scene *scene)
{
    const WireState *state = &scene->room->snapshot.state;
    int count = 0;
    for (int i = 0; i < state->ghost_count; i++)
        count += scene_shows_face(scene, &state->ghosts[i]);
    return count * (scene->overlay ? 2 : 1);
}

/* The ghost's name, and then its figure, give way where the panel is narrow. */
static void write_ghost(Pen *pen, const Scene *scene, const WireActor *ghost, const char *phrase)
{
    GhostPose pose = scene_ghost_pose(scene, ghost);
    Phrase name = scene_ghost_name(scene, ghost);
    int name_columns = max_int(text_columns(name.text) + 1, NAME_COLUMNS_IN_LIST);
    int spare = pen_columns_left(pen) - text_columns(phrase);
    if (spare >= FIGURE_COLUMNS)
        pen_ghost(pen, pose);
    if (spare >= FIGURE_COLUMNS + name_columns)
        pen_print(pen, style_plain(INK_GHOST + pose.character), "%-*s", name_columns, name.text);
    pen_print(pen, style_plain(spare >= FIGURE_COLUMNS ? INK_TEXT : INK_GHOST + pose.character),
              "%s ", phrase);
}

static void write_reason(Pen *pen, const RoomState *room, const WireTransition *transition)
{
    pen_to_column(pen, 1);
    if (transition->reason != REASON_SAW_PREY || transition->player == NOBODY) {
        pen_print(pen, style_plain(INK_FAINT), "%s", reason_phrases[transition->reason]);
        return;
    }
    Phrase distance =
        phrase_format(", %d tile%s away", transition->tiles, transition->tiles == 1 ? "" : "s");
    pen_fit(pen, style_bold(INK_BRIGHT), room_state_name(room, transition->player),
            pen_columns_left(pen) - text_columns(distance.text));
    pen_print(pen, style_plain(INK_FAINT), "%s", distance.text);
}

static void write_transition(Pen *pen, const Scene *scene, const WireActor *ghost,
                             const WireTransition *transition)
{
    const char *from = ghost_state_facts[transition->from].label,
               *to = ghost_state_facts[ghost->state].label;
    bool changed = (int)transition->from != ghost->state && transition->reason != REASON_NEW_LEVEL;
    Phrase phrase = changed ? phrase_format("%s → %s:", from, to) : phrase_format("%s:", to);
    write_ghost(pen, scene, ghost, phrase.text);
    pen_down(pen, 1);
    write_reason(pen, scene->room, transition);
}

void ghost_list_write(Pen *pen, const Scene *scene)
{
    const WireState *state = &scene->room->snapshot.state;
    for (int i = 0; i < state->ghost_count && pen_rows_left(pen) > 0; i++) {
        const WireActor *ghost = &state->ghosts[i];
        const GhostPlan *plan = plan_of(scene, ghost->id);
        if (!scene_shows_face(scene, ghost))
            continue;
        if (plan && plan->transition.present && pen_rows_left(pen) > 1) {
            write_transition(pen, scene, ghost, &plan->transition);
        } else {
            write_ghost(pen, scene, ghost, ghost_state_facts[ghost->state].label);
            if (plan && plan->prey != NOBODY && ghost->state == GHOST_CHASE)
                pen_fit(pen, style_bold(INK_BRIGHT), room_state_name(scene->room, plan->prey),
                        pen_columns_left(pen));
        }
        pen_down(pen, 1);
    }
    pen_down(pen, 1);
}
