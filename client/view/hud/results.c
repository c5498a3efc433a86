#include "client/view/hud/hud.h"

#include <string.h>

#include "client/view/widgets/journey_map.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    RESULTS_COLUMNS = 53,
    TALLY_COLUMNS = 29,
    MOVES_COLUMNS = 6,
    RANK_COLUMNS = 6,
    SCORE_COLUMNS = 9,
    HEADING_ROWS = 3, /* the score, the rank and the tally's heading */
    PARADE_STEP_MS = 300,
    PARADE_LASTS_MS = 60000,
};

static const char ending[] =
    "The last ghost leaves the throne, and the lights come on in the Palace. "
    "Nobody could have done it alone.";

static bool has_won_journey(const RoomState *room)
{
    return room_state_stage(room) && room->snapshot.stars;
}

/* The team chases the ghosts out of the box, for a while. */
static void write_parade(Pen *pen, const Scene *scene)
{
    const RoomState *room = scene->room;
    int64_t step = 0;
    if (canvas_before(pen->canvas, room->phase_at_ms + PARADE_LASTS_MS)) {
        step = pen->canvas->now_ms / PARADE_STEP_MS;
        canvas_before(pen->canvas, (step + 1) * PARADE_STEP_MS);
    }
    int figures = room->snapshot.roster_count + 1 + FIRST_GHOSTS;
    pen_to_column(pen, (pen->area.width - figures * FIGURE_COLUMNS) / 2);
    for (int i = 0; i < room->snapshot.roster_count; i++) {
        PlayerPose pose = scene_player_pose(
            scene, &(WireActor){.id = room->snapshot.roster[i].id, .dir = DIR_RIGHT});
        pose.bite = (int)((step + i) % 2) * BITE_STEPS / 2;
        pen_player(pen, pose);
    }
    pen_print(pen, style_bold(INK_PLAYER), step % 2 ? " ★  " : "★ ★ ");
    for (int i = 0; i < FIRST_GHOSTS; i++)
        pen_ghost(pen, (GhostPose){.state = GHOST_HUNTED, .dir = DIR_RIGHT, .stride = step % 2});
    pen_down(pen, 1);
}

static int count_ending_rows(const RoomState *room)
{
    return has_won_journey(room) ? 2 + progress_count_set(room->snapshot.barred_stars) +
                                       pen_count_rows(ending, RESULTS_COLUMNS - FRAME_COLUMNS)
                                 : 0;
}

static void write_ending(Pen *pen, const Scene *scene)
{
    write_parade(pen, scene);
    pen_wrap_centred(pen, style_bold(INK_BRIGHT), ending);
    journey_map_write_result(pen, &scene->room->snapshot);
}

static void write_outcome(Pen *pen, const RoomState *room)
{
    const Snapshot *snapshot = &room->snapshot;
    int score = snapshot->state.score;
    if (modes[snapshot->mode].refills)
        pen_centre(pen, style_bold(INK_BRIGHT), "%d points, with %d %s cleared", score,
                   snapshot->level - 1, snapshot->level == 2 ? "half" : "halves");
    else
        pen_centre(pen, style_bold(INK_BRIGHT), "%d points, on %s %d", score,
                   room_state_stage(room) ? "stage" : "level", snapshot->level);
    pen_down(pen, 1);
    if (snapshot->standings.best > 0 && score > snapshot->standings.best)
        pen_centre(pen, style_bold(INK_PLAYER), "A new high score!");
    else if (snapshot->rank > 1 || (snapshot->rank == 1 && score > 0))
        pen_centre(pen, style_plain(INK_TEXT), "Number %d in the high scores", snapshot->rank);
    pen_down(pen, 1);
    if (snapshot->twist[0])
        medals_write(pen, snapshot);
}

/* Only a mode with teamwork has the column of links and pincers. */
static void write_tally(const Pen *pen, int ink, bool teamwork, const PlayerStats *row)
{
    Phrase moves = teamwork ? phrase_format("%*d", MOVES_COLUMNS, row->moves) : (Phrase){""};
    pen_right(pen, style_plain(ink), "%6d%7d%8d%s%8d", row->dots, row->ghosts, row->revives,
              moves.text, row->score);
}

/* Those who have left keep their rows, so that the points add up to the team's score. */
static void write_tallies(Pen *pen, const Scene *scene)
{
    static const char left_mark[] = " (left)";
    const Snapshot *snapshot = &scene->room->snapshot;
    bool teamwork = modes[snapshot->mode].teamwork;
    int name_columns = pen->area.width - FIGURE_COLUMNS - TALLY_COLUMNS - teamwork * MOVES_COLUMNS;
    pen_right(pen, style_plain(INK_FAINT), "%6s%7s%8s%s%8s", "Dots", "Ghosts", "Revives",
              teamwork ? " Moves" : "", "Points");
    for (int i = 0; i < snapshot->roster_count; i++) {
        const RosterEntry *seat = &snapshot->roster[i];
        pen_down(pen, 1);
        scene_write_player(scene, pen, seat->id, name_columns);
        write_tally(pen, INK_BRIGHT, teamwork, &seat->stats);
    }
    for (int i = 0; i < snapshot->departed_count; i++) {
        const DepartedEntry *gone = &snapshot->departed[i];
        pen_down(pen, 1);
        pen_to_column(pen, FIGURE_COLUMNS);
        pen_fit(pen, style_plain(INK_TEXT), gone->name[0] ? gone->name : "others",
                name_columns - (int)strlen(left_mark));
        pen_print(pen, style_plain(INK_FAINT), "%s", left_mark);
        write_tally(pen, INK_TEXT, teamwork, &gone->stats);
    }
}

static void write_standing(Pen *pen, const StandingsRow *row, bool own)
{
    Style style = own ? style_bold(INK_PLAYER) : style_plain(INK_TEXT);
    pen_print(pen, style, "%s%3d", own ? "►" : " ", row->rank);
    pen_to_column(pen, RANK_COLUMNS);
    pen_fit(pen, style,
            own             ? "this game"
            : row->names[0] ? row->names
                            : "(an unlisted room)",
            pen_columns_left(pen) - SCORE_COLUMNS);
    pen_right(pen, style, "%d", row->score);
    pen_down(pen, 1);
}

/* Among equal scores the server puts this game first. If the game is not among the rows, this
 * returns their count. */
static int find_own_standing(const Snapshot *snapshot)
{
    int own = 0;
    while (own < snapshot->standings.row_count &&
           snapshot->standings.rows[own].rank != snapshot->rank)
        own++;
    return own;
}

static int count_standings(const Snapshot *snapshot)
{
    if (snapshot->rank == 0 || snapshot->standings.row_count == 0)
        return 0;
    return max_int(snapshot->standings.row_count, find_own_standing(snapshot) + 1);
}

/* This game's row is there, however few are shown. */
static void write_standings(Pen *pen, const Snapshot *snapshot, int count)
{
    const StandingsRow own_row = {snapshot->rank, snapshot->state.score, ""};
    int own = min_int(find_own_standing(snapshot), count - 1);
    pen_print(pen, style_plain(INK_FAINT), "High scores ");
    if (snapshot->team_bots > 0)
        pen_print(pen, style_plain(INK_FAINT), "with %d bot%s ", snapshot->team_bots,
                  snapshot->team_bots > 1 ? "s" : "");
    pen_meter(pen, INK_FAINT, 0, 1, pen_columns_left(pen));
    pen_down(pen, 1);
    for (int i = 0; i < count; i++)
        write_standing(pen, i == own ? &own_row : &snapshot->standings.rows[i], i == own);
}

static void write_share_line(Pen *pen, const char *line)
{
    pen_wrap_centred(pen, style_bold(INK_BRIGHT), line);
    pen_centre_hint(pen, hint_make(KEYS_GAME, "{hint} this line, for your friends", ACTION_COPY));
    pen_down(pen, 1);
}

static Hint prompt_of(const RoomState *room)
{
    const Snapshot *snapshot = &room->snapshot;
    int stage = snapshot->settings.skipped_stages + 1;
    bool lost_stage = room_state_stage(room) && !has_won_journey(room);
    Phrase goal = {"play again"};
    if (snapshot->settings.mode != snapshot->mode)
        goal = phrase_format("play %s", modes[snapshot->settings.mode].name);
    else if (lost_stage)
        goal = stage == snapshot->level ? (Phrase){"try this stage again"}
                                        : phrase_format("play stage %d", stage);
    return hint_make(KEYS_LOBBY, phrase_format("Press {key} to %s", goal.text).text, ACTION_READY);
}

/* Where rows are short, the gaps go first, and then rows of the high scores. */
void results_draw(Canvas *canvas, Rect area, const Scene *scene)
{
    const RoomState *room = scene->room;
    const Snapshot *snapshot = &room->snapshot;
    bool won = has_won_journey(room);
    Phrase share = scene->own_id == NOBODY ? (Phrase){""} : room_state_daily_result(room);
    int least = RESULTS_COLUMNS + modes[snapshot->mode].teamwork * MOVES_COLUMNS;
    /* The line for friends has one row where the window allows, so that a mouse can select it. */
    int columns = min_int(max_int(text_columns(share.text) + FRAME_COLUMNS, least), canvas->width);
    int rows = FRAME_ROWS + (snapshot->twist[0] != '\0') + count_ending_rows(room) + HEADING_ROWS +
               snapshot->roster_count + snapshot->departed_count +
               (share.text[0] ? 1 + pen_count_rows(share.text, columns - FRAME_COLUMNS) : 0) +
               readiness_rows(scene);
    int standings = clamp_int(area.height - rows - 1, 0, count_standings(snapshot));
    rows += standings ? 1 + standings : 0;
    int gaps = 3 + won + (standings > 0) + (share.text[0] != '\0');
    int gap = rows + gaps <= area.height;
    area.x = min_int(area.x, canvas->width - columns);
    area.width = max_int(area.width, columns);
    Pen pen = pen_in_box(canvas, rect_centred(area, columns, rows + gap * gaps),
                         won                                 ? "THE END"
                         : modes[snapshot->mode].clock_ticks ? "TIME IS UP"
                                                             : "GAME OVER",
                         won ? INK_PLAYER : INK_ALERT);
    pen_down(&pen, gap);
    if (won) {
        write_ending(&pen, scene);
        pen_down(&pen, gap);
    }
    write_outcome(&pen, room);
    pen_down(&pen, gap);
    write_tallies(&pen, scene);
    pen_down(&pen, 1 + gap);
    if (standings > 0) {
        write_standings(&pen, snapshot, standings);
        pen_down(&pen, gap);
    }
    if (share.text[0]) {
        write_share_line(&pen, share.text);
        pen_down(&pen, gap);
    }
    if (scene->own_id != NOBODY)
        readiness_write(&pen, scene, prompt_of(room));
}
