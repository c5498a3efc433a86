#include "client/view/hud/hud.h"

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { VALUE_COLUMN = 6, NUMBER_COLUMNS = 3, MAX_HEARTS = 6, HURRY_SECONDS = 10, COMMON_ROWS = 5 };

static void write_label(Pen *pen, const char *label)
{
    pen_print(pen, style_plain(INK_TEXT), "%s", label);
    pen_to_column(pen, VALUE_COLUMN);
}

static void write_score(Pen *pen, const Snapshot *snapshot)
{
    write_label(pen, "Score");
    pen_print(pen, style_bold(INK_BRIGHT), "%d ", snapshot->state.score);
    if (modes[snapshot->mode].has_multiplier) {
        int multiplier = max_int(snapshot->state.team.multiplier, 1);
        pen_print(pen, multiplier > 1 ? style_on(INK_DARK, INK_PLAYER) : style_plain(INK_FAINT),
                  " x%d ", multiplier);
    }
    pen_down(pen, 1);
}

static void write_best(Pen *pen, const Snapshot *snapshot)
{
    if (snapshot->standings.best == 0)
        return;
    write_label(pen, "Best");
    pen_print(pen, style_plain(INK_TEXT), "%d", snapshot->standings.best);
    if (snapshot->state.score > snapshot->standings.best)
        pen_print(pen, style_bold(INK_GOOD), " beaten!");
    pen_down(pen, 1);
}

static void write_next_medal(Pen *pen, const Snapshot *snapshot)
{
    int won = medals_won(&snapshot->medals, snapshot->state.score);
    write_label(pen, won < MEDAL_COUNT ? "Next" : "Medal");
    if (won == MEDAL_COUNT)
        pen_print(pen, style_bold(INK_PLAYER), "%s!", medal_words[won - 1]);
    else if (snapshot->medals.scores[won])
        pen_print(pen, style_plain(INK_TEXT), "%d %s", snapshot->medals.scores[won],
                  medal_words[won]);
    pen_down(pen, 1);
}

static void write_level(Pen *pen, const RoomState *room)
{
    const Snapshot *snapshot = &room->snapshot;
    const Mode *mode = &modes[snapshot->mode];
    if (mode->refills) {
        write_label(pen, mode->daily ? "Daily" : "Rush");
        if (mode->daily)
            pen_fit(pen, style_plain(INK_FAINT),
                    snapshot->twist[0] ? snapshot->twist : snapshot->maze_name,
                    pen_columns_left(pen));
        else
            pen_print(pen, style_plain(INK_FAINT), "%d cleared", snapshot->level - 1);
    } else {
        /* A stage's long name takes the label's place. */
        if (!mode->has_stages ||
            VALUE_COLUMN + NUMBER_COLUMNS + text_columns(snapshot->maze_name) <=
                pen_columns_left(pen))
            write_label(pen, mode->has_stages ? "Stage" : "Level");
        pen_print(pen, style_bold(INK_BRIGHT), "%d ", snapshot->level);
        if (mode->takes_maze && mode->teamwork) /* one maze has the name of another mode */
            pen_print(pen, style_plain(INK_FAINT), "maze ");
        pen_fit(pen, style_plain(INK_FAINT), snapshot->maze_name, pen_columns_left(pen));
    }
    pen_down(pen, 1);
}

static void write_time(Pen *pen, int seconds)
{
    pen_print(pen, style_bold(seconds <= HURRY_SECONDS ? INK_ALERT : INK_BRIGHT), "%d:%02d ",
              seconds / 60, seconds % 60);
}

static void write_lives_or_clock(Pen *pen, const Scene *scene)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    int whole_ticks = modes[snapshot->mode].clock_ticks;
    write_label(pen, whole_ticks ? "Time" : "Lives");
    if (whole_ticks) {
        write_time(pen, scene_seconds(scene, snapshot->state.team.clock_ticks));
        pen_meter(pen, INK_GOOD, snapshot->state.team.clock_ticks, whole_ticks,
                  pen_columns_left(pen) - 1);
    } else {
        pen_print(pen, style_bold(INK_BRIGHT), "%d", snapshot->lives);
        for (int i = 0; i < snapshot->lives && snapshot->lives <= MAX_HEARTS; i++)
            pen_print(pen, style_plain(INK_ALERT), " ♥");
    }
    pen_down(pen, 1);
}

static void write_food(Pen *pen, const RoomState *room)
{
    int hunted_ticks = room->snapshot.state.hunted_ticks;
    write_label(pen, hunted_ticks > 0 ? "Power" : "Dots");
    if (hunted_ticks > 0) {
        pen_meter(pen, INK_KEY, hunted_ticks, room->power_span_ticks, pen_columns_left(pen) - 1);
    } else {
        pen_print(pen, style_bold(INK_BRIGHT), "%d", room->food_left);
        pen_print(pen, style_plain(INK_FAINT), " to go");
    }
    pen_down(pen, 1);
}

static void write_boss(Pen *pen, const WireBoss *boss)
{
    pen_print(pen, style_bold(INK_ALERT), "%-5s ", bosses[boss->kind].name);
    for (int i = 0; i < boss->full_health; i++)
        pen_print(pen, style_bold(i < boss->health ? INK_ALERT : INK_FAINT),
                  i < boss->health ? "█" : "·");
    pen_print(pen, style_bold(INK_BRIGHT), " %d/%d\n", boss->health, boss->full_health);
}

static void write_stage(Pen *pen, const Scene *scene, const StagePlan *stage)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    const WireTeam *team = &snapshot->state.team;
    if (stage->goal[0]) {
        write_label(pen, "Goal");
        if (team->goal_left > 0)
            pen_print(pen, style_bold(INK_KEY), "%d more %s%s", team->goal_left, stage->goal,
                      team->goal_left > 1 ? "s" : "");
        else
            pen_print(pen, style_bold(INK_GOOD), "done");
        pen_down(pen, 1);
    }
    write_label(pen, "Par");
    if (snapshot->stars & STAR_UNDER_PAR) {
        pen_print(pen, style_bold(INK_GOOD), "beaten");
    } else if (team->par_ticks > 0) {
        write_time(pen, scene_seconds(scene, team->par_ticks));
        pen_print(pen, style_plain(INK_FAINT), "for a star");
    } else {
        pen_print(pen, style_plain(INK_FAINT),
                  snapshot->barred_stars & STAR_UNDER_PAR ? "no star" : "star missed");
    }
    pen_down(pen, 1);
}

static void write_link(Pen *pen, const Scene *scene)
{
    const WireState *state = &scene->room->snapshot.state;
    write_label(pen, "Link");
    if (state->player_count < 2)
        pen_print(pen, style_plain(INK_FAINT), "takes two\n");
    else if (state->team.link_ticks > 0)
        pen_print(pen, style_plain(INK_FAINT), "charged in %d\n",
                  scene_seconds(scene, state->team.link_ticks));
    else
        pen_print(pen, style_bold(INK_KEY), "charged\n");
}

/* The one that lies in the maze, with what it does, or else those that work now. */
static void write_power_ups(Pen *pen, const RoomState *room)
{
    const WireTeam *team = &room->snapshot.state.team;
    if (team->item != ITEM_NONE) {
        pen_prop(pen, pose_of_item(team->item));
        pen_print(pen, style_bold(INK_KEY), "%s", item_facts[team->item].caption);
    } else {
        write_label(pen, "Perks");
        for (Item item = 0; item < ITEM_COUNT; item++)
            if (team->active[item] || (item == ITEM_FREEZE && room->frozen) ||
                (item == ITEM_SHIELD && room->shielded))
                pen_print(pen, style_bold(INK_GOOD), "%s ", item_words[item]);
        if (pen->at.x == pen->area.x + VALUE_COLUMN)
            pen_print(pen, style_plain(INK_FAINT), "none");
    }
    pen_down(pen, 1);
}

void gauges_write(Pen *pen, const Scene *scene)
{
    const RoomState *room = scene->room;
    bool brief = pen_rows_left(pen) < COMMON_ROWS;
    write_score(pen, &room->snapshot);
    if (!brief) {
        if (room->snapshot.twist[0] && !room_state_is_between_games(room))
            write_next_medal(pen, &room->snapshot);
        write_best(pen, &room->snapshot);
        write_level(pen, room);
    }
    write_lives_or_clock(pen, scene);
    if (room->snapshot.state.team.boss.full_health > 0)
        write_boss(pen, &room->snapshot.state.team.boss);
    else
        write_food(pen, room);
    if (!room->snapshot.state.team.present || room_state_is_between_games(room))
        return;
    if (room_state_stage(room))
        write_stage(pen, scene, room_state_stage(room));
    if (!room->snapshot.state.team.no_link)
        write_link(pen, scene);
    write_power_ups(pen, room);
}
