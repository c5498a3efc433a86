/* The card between two stages: how the team did, and what comes next. */
#include "client/view/pages/pages.h"

#include "client/view/widgets/journey_map.h"
#include "common/base/numbers.h"

enum { CARD_COLUMNS = 52, GAPS = 3 };

static Phrase time_of(const RoomState *room, int ticks)
{
    int tenths = (int)(room_state_ticks_to_ms(room, ticks) / 100);
    return phrase_format("%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
}

/* The progress has this try in it already. */
static void write_times(Pen *pen, const RoomState *room, const Progress *progress)
{
    int ticks = room->snapshot.stage_ticks, par = room_state_stage(room)->par_seconds;
    int best =
        progress ? progress_best_ticks(progress, room->snapshot.level, room_state_team(room)) : 0;
    pen_centre(pen, style_bold(INK_BRIGHT), "Time %s    Par %d:%02d\n", time_of(room, ticks).text,
               par / 60, par % 60);
    if (best == ticks)
        pen_centre(pen, style_bold(INK_PLAYER), "Your team's best yet!");
    else if (best > 0)
        pen_centre(pen, style_plain(INK_TEXT), "Your team's best is %s", time_of(room, best).text);
    pen_down(pen, 1);
}

static void write_keys(Pen *pen, const Scene *scene)
{
    const RosterEntry *seat = room_state_seat(scene->room, scene->own_id);
    bool leads = room_state_is_leader(scene->room);
    if (seat && seat->ready)
        pen_centre_hint(pen,
                        hint_make(KEYS_PLAY,
                                  leads ? "Waiting for the team   {hint}" : "Waiting for the team",
                                  ACTION_RETRY));
    else if (seat)
        pen_centre_hint(pen, hint_make(KEYS_PLAY, leads ? "{hint}   {hint}" : "{hint}",
                                       ACTION_PLAY_ON, ACTION_RETRY));
}

void stage_card_draw(Canvas *canvas, Rect area, const Scene *scene, const Progress *progress)
{
    const RoomState *room = scene->room;
    const Snapshot *snapshot = &room->snapshot;
    const JourneyPlan *plan = &room->welcome.journey;
    if (snapshot->phase != PHASE_CLEARED || !room_state_stage(room))
        return;
    const StagePlan *next = journey_plan_stage(plan, snapshot->level + 1);
    bool timed = snapshot->stage_ticks > 0; /* release 2.0.0 sends no time, and does not wait */
    bool wins_world = room_state_has_won_world(room);
    int rows = FRAME_ROWS + 2 + wins_world + progress_count_set(snapshot->barred_stars) +
               3 * timed +
               (next ? 1 + pen_count_rows(next->lesson, CARD_COLUMNS - FRAME_COLUMNS) : 0);
    int gap = rows + GAPS <= area.height;
    area.width = max_int(area.width, CARD_COLUMNS);
    Pen pen = pen_in_box(canvas, rect_centred(area, CARD_COLUMNS, rows + gap * GAPS),
                         phrase_format("STAGE %d CLEARED", snapshot->level).text, INK_GOOD);
    pen_centre(&pen, style_bold(INK_GOOD), "%s\n", room_state_stage(room)->name);
    if (wins_world)
        pen_centre(&pen, style_bold(INK_PLAYER), "The team has won %s!",
                   journey_plan_world(plan, snapshot->level));
    pen_down(&pen, wins_world + gap);
    if (timed)
        write_times(&pen, room, scene->own_id == NOBODY ? NULL : progress);
    journey_map_write_result(&pen, snapshot);
    pen_down(&pen, gap);
    if (next) {
        pen_centre(&pen, style_bold(INK_PLAYER), "Stage %d: %s\n", snapshot->level + 1, next->name);
        pen_wrap_centred(&pen, style_bold(INK_BRIGHT), next->lesson);
    }
    pen_down(&pen, gap);
    if (timed)
        write_keys(&pen, scene);
}
