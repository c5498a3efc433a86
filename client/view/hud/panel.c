#include "client/view/hud/hud.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    GAP_ROWS = 1, /* under each section */
    SETTING_ROWS = 4,
    LABEL_COLUMNS = 10,
    STATE_COLUMNS = 7,
    LEAST_CHAT_ROWS = 2,
    LEAST_GAUGE_ROWS = 2,
    INDENT_COLUMNS = 2,
    /* In a lower panel the lobby leaves out the score, to keep its settings in sight. */
    LOBBY_SCORE_PANEL_ROWS = 22,
};

static void write_state(Pen *pen, const Scene *scene, const RosterEntry *seat)
{
    static const int inks[] = {INK_TEXT, INK_GOOD, INK_ALERT, INK_FAINT};
    const WireActor *player = room_state_player(scene->room, seat->id);
    if (seat->offline) {
        pen_print(pen, style_on(INK_DARK, INK_ALERT), "offline");
    } else if (room_state_is_between_games(scene->room)) {
        bool ready = seat->ready || seat->bot;
        pen_print(pen, ready ? style_bold(INK_GOOD) : style_plain(INK_TEXT),
                  ready ? "ready" : "waiting");
    } else if (player && player->state <= WIRE_SAFE && seat->order.present) {
        pen_print(pen, style_bold(INK_KEY), "%s", callout_duties[seat->order.kind]);
    } else if (player) {
        pen_print(pen, style_plain(inks[player->state]), "%s",
                  wire_player_state_names[player->state]);
        if (player->state == WIRE_DOWN && player->down_ticks > 0)
            pen_print(pen, style_bold(INK_ALERT), " %ds", scene_seconds(scene, player->down_ticks));
    }
}

static void write_role(Pen *pen, const Scene *scene, int id)
{
    const RoomState *room = scene->room;
    if (room_state_is_shared(room) && room_state_is_own(room, id))
        pen_print(pen, style_bold(INK_KEY), " %s", scene_steering_keys(scene, id).text);
    else if (id == scene->own_id || id == room->snapshot.leader)
        pen_print(pen, style_plain(INK_FAINT), " (%s)", id == scene->own_id ? "you" : "leader");
}

/* The colour's name is what teammates call out. */
static void write_member(Pen *pen, const Scene *scene, const RosterEntry *seat)
{
    static const char *const colours[] = {"yellow", "green", "purple", "white"};
    const char *colour = colours[seat->id];
    scene_write_player(scene, pen, seat->id, pen->area.width - FIGURE_COLUMNS);
    if (pen->canvas->coloured && pen_columns_left(pen) > (int)strlen(colour))
        pen_print(pen, style_plain(INK_FAINT), " %s", colour);
    pen_down(pen, 1);
    pen_to_column(pen, FIGURE_COLUMNS);
    write_state(pen, scene, seat);
    write_role(pen, scene, seat->id);
}

static void write_member_briefly(Pen *pen, const Scene *scene, const RosterEntry *seat)
{
    scene_write_player(scene, pen, seat->id, pen->area.width - FIGURE_COLUMNS - STATE_COLUMNS - 1);
    pen_to_column(pen, pen->area.width - STATE_COLUMNS);
    write_state(pen, scene, seat);
}

/* Two rows a player where `max_rows` allows, else one, and none rather than crowd out the ghosts'
 * plans, since the maze shows the players too. */
static void write_team(Pen *pen, const Scene *scene, int max_rows)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    if (scene->overlay && !room_state_is_between_games(scene->room) &&
        snapshot->roster_count >= max_rows)
        return;
    for (int i = 0; i < snapshot->roster_count; i++) {
        (2 * snapshot->roster_count < max_rows ? write_member : write_member_briefly)(
            pen, scene, &snapshot->roster[i]);
        pen_down(pen, 1);
    }
    if (snapshot->spectators > 0)
        pen_print(pen, style_plain(INK_FAINT), "    %d watching", snapshot->spectators);
    pen_down(pen, 1);
}

/* Only somebody who may change it is shown its key. */
static void write_setting(Pen *pen, const Scene *scene, Action action, const char *label,
                          const char *value)
{
    if (scene->own_id != NOBODY && room_state_is_leader(scene->room))
        pen_hint(pen, hint_make(KEYS_LOBBY, "{key} ", action));
    pen_print(pen, style_plain(INK_TEXT), "%-*s ",
              text_columns(value) + LABEL_COLUMNS < pen_columns_left(pen) ? LABEL_COLUMNS : 0,
              label);
    pen_fit(pen, style_bold(INK_BRIGHT), value, pen_columns_left(pen));
    pen_down(pen, 1);
}

static void write_settings(Pen *pen, const Scene *scene)
{
    const RoomSettings *settings = &scene->room->snapshot.settings;
    const Mode *mode = &modes[settings->mode];
    Phrase bots = phrase_format("%d", room_state_count_bots(scene->room, settings));
    Phrase stage = phrase_format("%d of %d", settings->skipped_stages + 1,
                                 scene->room->welcome.journey.stage_count);
    write_setting(pen, scene, ACTION_MODE, "Mode", mode->name);
    if (mode->has_stages)
        write_setting(pen, scene, ACTION_MAZE, "Stage", stage.text);
    else
        write_setting(pen, scene, ACTION_MAZE, "Maze",
                      mode->takes_maze ? settings->maze : "its own");
    write_setting(pen, scene, ACTION_DIFFICULTY, "Difficulty",
                  difficulty_names[mode->daily ? DIFFICULTY_NORMAL : settings->difficulty]);
    write_setting(pen, scene, ACTION_BOTS, "Bots", bots.text);
    pen_down(pen, GAP_ROWS);
}

static bool is_from_spectator(const Remark *remark)
{
    return remark->kind == REMARK_CHAT && remark->speaker == NOBODY;
}

const char *panel_speaker_mark(const Remark *remark, const char *part)
{
    return is_from_spectator(remark) && !text_after(part, WATCHING_MARK) ? WATCHING_MARK : "";
}

static int count_chat_rows(const Remark *remark, int columns)
{
    return (panel_speaker_mark(remark, remark->text)[0] != '\0') +
           pen_count_rows(remark->text, columns - (is_from_spectator(remark) ? INDENT_COLUMNS : 0));
}

/* Every row of a spectator's is indented, so that none can pass for the start of a player's. */
static void write_chat_line(Pen *pen, const Remark *remark)
{
    int indent = is_from_spectator(remark) ? INDENT_COLUMNS : 0;
    const char *mark = panel_speaker_mark(remark, remark->text);
    if (mark[0])
        pen_print(pen, style_plain(INK_FAINT), "%s\n", mark);
    for (const char *text = remark->text; *text; pen_down(pen, 1)) {
        pen_to_column(pen, indent);
        text = pen_row_of(pen, scene_remark_style(remark), text);
    }
}

/* Writes as many of the newest lines as fit whole, the oldest of them first. */
static void write_chat(Pen *pen, const Scene *scene)
{
    const Remark *chat = scene->room->chat;
    int count = 0;
    for (int rows = 0; count < KEPT_CHAT_LINES && chat[count].text[0]; count++) {
        rows += count_chat_rows(&chat[count], pen->area.width);
        if (rows > pen_rows_left(pen))
            break;
    }
    while (count-- > 0)
        write_chat_line(pen, &chat[count]);
}

static void write_heading(Pen *pen, const Scene *scene, const char *corner)
{
    corner = scene->has_poor_connection ? "poor connection" : corner;
    /* Without the sign, the room name "lobby" would read as the phase. */
    pen_print(pen, style_plain(INK_FAINT), "#");
    int corner_columns = text_columns(corner) + 2; /* with a space on each side */
    pen_fit(pen, style_bold(INK_PLAYER), scene->room->welcome.room,
            pen_columns_left(pen) - corner_columns);
    pen_right(pen, style_plain(scene->has_poor_connection ? INK_ALERT : INK_FAINT), "%s ", corner);
    pen_down(pen, 1);
}

/* The gap under the heading is the first row to be given up, and a full team needs that row. */
static bool has_room_under_heading(Rect area, const Snapshot *snapshot)
{
    return snapshot->roster_count == MAX_PLAYERS ? area.height > PANEL_ROWS
                                                 : area.height >= PANEL_ROWS;
}

/* The rows under the team that the keys must leave free: for the settings, or for the ghosts while
 * their plans are shown. */
static int reserved_rows(const Scene *scene)
{
    if (room_state_is_between_games(scene->room))
        return SETTING_ROWS + GAP_ROWS;
    if (scene->overlay)
        return ghost_list_rows(scene) + GAP_ROWS;
    return 0;
}

/* The last of them give way to the ghosts' plans, and to one row of keys. */
static void write_gauges(Pen *pen, const Scene *scene)
{
    int rows = pen_rows_left(pen);
    if (scene->overlay && !room_state_is_between_games(scene->room))
        rows = max_int(rows - GAP_ROWS - reserved_rows(scene) - 1, LEAST_GAUGE_ROWS);
    Pen gauges = pen_in(pen->canvas, (Rect){pen->area.x, pen->at.y, pen->area.width, rows});
    gauges_write(&gauges, scene);
    pen_down(pen, min_int(gauges.at.y - pen->at.y, rows) + GAP_ROWS);
}

static Hint keys_of(const Scene *scene)
{
    if (scene->is_replay)
        return hint_make(KEYS_REPLAY, "{hint}\n{hint}  {hint}\n{hint}    {hint}", ACTION_PAUSE,
                         ACTION_REWIND, ACTION_FASTER, ACTION_HELP, ACTION_QUIT);
    if (scene->own_id == NOBODY)
        return hint_make(KEYS_GAME, "{hint:3}  {hint}\n{hint:3}    {hint}", ACTION_FOLLOW,
                         ACTION_CHAT, ACTION_HELP, ACTION_QUIT);
    if (room_state_is_between_games(scene->room))
        return hint_make(KEYS_LOBBY, "{hint:5}  {hint}\n{hint:5}   {hint}", ACTION_READY,
                         ACTION_CHAT, ACTION_HELP, ACTION_QUIT);
    return hint_make(KEYS_PLAY, "{hint:4}  {hint}\n{key}-{key}  call   {hint}\n{hint:4}   {hint}",
                     ACTION_UP, ACTION_PAUSE, ACTION_CALL_HELP, ACTION_CALL_GO, ACTION_CHAT,
                     ACTION_HELP, ACTION_QUIT);
}

/* Writes at the foot of the pen's area, and takes those rows from it. The first rows give way,
 * since the last tells how to get help and how to quit. */
static void write_keys(Pen *pen, Hint keys, int max_rows)
{
    int rows = 1;
    for (const char *at = keys.text; (at = strchr(at, '\n')); at++)
        rows++;
    int shown = clamp_int(max_rows, 1, rows);
    Rect area = pen->area;
    Pen foot = pen_in(pen->canvas, (Rect){area.x, area.y + area.height - shown, area.width, shown});
    pen_down(&foot, shown - rows);
    pen_hint(&foot, keys);
    pen->area.height -= shown + GAP_ROWS;
}

/* Chat takes the ghosts' place where there is no room for both. */
static bool has_room_for_ghosts(const Pen *pen, const Scene *scene)
{
    int ghost_count = ghost_list_rows(scene);
    int chat_rows = scene->room->chat[0].text[0] ? GAP_ROWS + LEAST_CHAT_ROWS : 0;
    return ghost_count <= CHARACTER_COUNT && ghost_count + chat_rows <= pen_rows_left(pen);
}

void panel_draw(Canvas *canvas, Rect area, const Scene *scene, const char *corner)
{
    const RoomState *room = scene->room;
    Pen pen = pen_in(canvas, area);
    write_heading(&pen, scene, corner);
    if (has_room_under_heading(area, &room->snapshot))
        pen_down(&pen, GAP_ROWS);
    if (room->snapshot.phase != PHASE_LOBBY || area.height >= LOBBY_SCORE_PANEL_ROWS)
        write_gauges(&pen, scene);
    write_team(&pen, scene, pen_rows_left(&pen) - reserved_rows(scene) - 1);
    write_keys(&pen, keys_of(scene), pen_rows_left(&pen) - reserved_rows(scene));
    if (room_state_is_between_games(room))
        write_settings(&pen, scene);
    else if (scene->overlay || has_room_for_ghosts(&pen, scene))
        ghost_list_write(&pen, scene);
    write_chat(&pen, scene);
}
