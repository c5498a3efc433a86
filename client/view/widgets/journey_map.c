#include "client/view/widgets/journey_map.h"

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { AWARDS_COLUMNS = 40, WORLD_ROWS = 3, CAPTION_ROWS = 3 };

static void write_star(Pen *pen, bool won)
{
    pen_print(pen, won ? style_bold(INK_PLAYER) : style_plain(INK_FAINT), won ? "★" : "☆");
}

static void write_awards(Pen *pen, int stars)
{
    static const char *const awards[STARS_PER_STAGE] = {"cleared", "no life lost", "under par"};
    pen_to_column(pen, max_int(pen->area.width - AWARDS_COLUMNS, 0) / 2);
    for (int star = 0; star < STARS_PER_STAGE; star++) {
        write_star(pen, stars >> star & 1);
        pen_print(pen, style_plain(stars >> star & 1 ? INK_BRIGHT : INK_FAINT), " %s   ",
                  awards[star]);
    }
}

void journey_map_write_result(Pen *pen, const Snapshot *snapshot)
{
    static const char *const reasons[STARS_PER_STAGE] = {"", "The second star takes normal or hard",
                                                         "The third star allows one bot at most"};
    write_awards(pen, snapshot->stars);
    pen_down(pen, 1);
    for (int star = 0; star < STARS_PER_STAGE; star++)
        if (snapshot->barred_stars >> star & 1)
            pen_centre(pen, style_plain(INK_KEY), "%s\n", reasons[star]);
}

/* The road to the next stage has its dots until this one is cleared. */
static void write_stop(Pen pen, const Progress *progress, const JourneyPlan *plan, int stage,
                       int marked)
{
    int stars = progress_stars(progress, plan, stage);
    bool open = progress_is_open(progress, plan, stage);
    bool ends_world = journey_plan_ends_world(plan, stage);
    Style style =
        stage == marked ? style_bold(INK_PLAYER) : style_plain(open ? INK_BRIGHT : INK_FAINT);
    if (stage == marked)
        pen_player(&pen, (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER});
    else if (ends_world && !stars)
        pen_ghost(&pen,
                  (GhostPose){.state = GHOST_WANDER,
                              .character = character_of_ghost((stage - 1) / STAGES_PER_WORLD)});
    pen_to_column(&pen, FIGURE_COLUMNS);
    pen_print(&pen, style, "%d ", stage);
    for (int star = 0; open && star < STARS_PER_STAGE; star++)
        write_star(&pen, stars >> star & 1);
    pen_print(&pen, style, " ");
    while (!ends_world && pen_columns_left(&pen) > 1)
        pen_print(&pen, style_plain(stars ? INK_FAINT : INK_DOT), stars ? "──" : "· ");
    pen_down(&pen, 1);
    const char *name = journey_plan_stage(plan, stage)->name;
    pen_to_column(&pen, clamp_int(pen.area.width - 1 - text_columns(name), 0, FIGURE_COLUMNS));
    pen_fit(&pen, style, name, pen_columns_left(&pen) - 1);
}

static void write_world(Pen *pen, const Progress *progress, const JourneyPlan *plan, int world,
                        int marked)
{
    int first = world * STAGES_PER_WORLD + 1;
    int last = min_int(first + STAGES_PER_WORLD - 1, plan->stage_count);
    int columns = pen->area.width / STAGES_PER_WORLD;
    pen_print(pen, style_bold(first <= progress_reached(progress, plan) ? INK_KEY : INK_FAINT),
              "%s", plan->worlds[world]);
    if (progress_stars(progress, plan, last))
        pen_print(pen, style_bold(INK_GOOD), "  won");
    pen_down(pen, 1);
    for (int i = 0; first + i <= last; i++)
        write_stop(pen_in(pen->canvas, (Rect){pen->area.x + i * columns, pen->at.y, columns, 2}),
                   progress, plan, first + i, marked);
    pen_down(pen, 2);
}

void journey_map_write(Pen *pen, const Progress *progress, const JourneyPlan *plan, int marked)
{
    const StagePlan *stage = journey_plan_stage(plan, marked);
    if (!stage) /* the server has been replaced by one with fewer stages */
        return;
    int worlds = journey_plan_count_worlds(plan);
    /* On a narrow page a lesson takes two rows. */
    int rows = pen_rows_left(pen) - CAPTION_ROWS - (pen->area.width < JOURNEY_MAP_COLUMNS);
    int shown = clamp_int(rows / WORLD_ROWS, 1, worlds);
    int first = clamp_int((marked - 1) / STAGES_PER_WORLD - shown / 2, 0, worlds - shown);
    pen_right(pen, style_plain(INK_TEXT), "%d of %d stars", progress_count_stars(progress, plan),
              plan->stage_count * STARS_PER_STAGE);
    for (int i = 0; i < shown; i++) {
        write_world(pen, progress, plan, first + i, marked);
        pen_down(pen,
                 rows >= shown * (WORLD_ROWS + 1) || (i == shown - 1 && rows > shown * WORLD_ROWS));
    }
    pen_centre(pen, style_bold(INK_PLAYER), "Stage %d: %s, par %d:%02d\n", marked, stage->name,
               stage->par_seconds / 60, stage->par_seconds % 60);
    pen_wrap_centred(pen, style_plain(INK_BRIGHT), stage->lesson);
    write_awards(pen, progress_stars(progress, plan, marked));
}
