#include "client/view/panel.h"

#include "client/view/cast.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { VALUE_COLUMN = 6, NAME_COLUMN = 4, MAX_HEARTS = 6 };

static void write_label(Pen *pen, const char *label)
{
    pen_print(pen, style_plain(INK_TEXT), "%s", label);
    pen_to_column(pen, VALUE_COLUMN);
}

static void write_figures(Pen *pen, const Scene *scene)
{
    const Mirror *mirror = scene->mirror;
    const Snapshot *room = &mirror->room;
    write_label(pen, "Score");
    pen_print(pen, style_bold(INK_BRIGHT), "%d", room->state.score);
    pen_down(pen, 1);
    write_label(pen, "Level");
    pen_print(pen, style_bold(INK_BRIGHT), "%d ", room->level);
    pen_fit(pen, style_plain(INK_FAINT), room->maze_name, pen_columns_left(pen));
    pen_down(pen, 1);
    write_label(pen, "Lives");
    pen_print(pen, style_bold(INK_BRIGHT), "%d", room->lives);
    for (int i = 0; i < min_int(room->lives, MAX_HEARTS); i++)
        pen_print(pen, style_plain(INK_ALERT), " ♥");
    pen_down(pen, 1);
    if (room->state.hunted_ticks > 0) {
        write_label(pen, "Power");
        pen_meter(pen, INK_KEY, room->state.hunted_ticks, mirror->power_span_ticks,
                  pen_columns_left(pen) - 1);
    } else {
        write_label(pen, "Dots");
        pen_print(pen, style_bold(INK_BRIGHT), "%d", mirror->food_left);
        pen_print(pen, style_plain(INK_FAINT), " to go");
    }
    pen_down(pen, 2);
}

static void write_state(Pen *pen, const Scene *scene, const RosterEntry *seat)
{
    static const Ink inks[] = {INK_TEXT, INK_GOOD, INK_ALERT, INK_FAINT};
    const WireActor *player = mirror_player(scene->mirror, seat->id);
    if (seat->offline) {
        pen_print(pen, style_plain(INK_ALERT), "offline");
    } else if (mirror_is_between_games(scene->mirror)) {
        bool ready = seat->ready || seat->bot;
        pen_print(pen, ready ? style_bold(INK_GOOD) : style_plain(INK_TEXT),
                  ready ? "ready" : "waiting");
    } else if (player) {
        pen_print(pen, style_plain(inks[player->state]), "%s",
                  wire_player_state_names[player->state]);
        if (player->state == WIRE_DOWN && player->down_ticks > 0)
            pen_print(pen, style_bold(INK_ALERT), " %d", scene_seconds(scene, player->down_ticks));
    }
}

static void write_team(Pen *pen, const Scene *scene)
{
    const Snapshot *room = &scene->mirror->room;
    for (int i = 0; i < room->roster_count; i++) {
        const RosterEntry *seat = &room->roster[i];
        scene_write_player(scene, pen, seat->id, pen->area.width - NAME_COLUMN);
        pen_down(pen, 1);
        pen_to_column(pen, NAME_COLUMN);
        write_state(pen, scene, seat);
        const char *role = seat->id == scene->own_id ? "you"

                           : seat->id == room->leader ? "leader"
                                                      : NULL;
        if (role)
            pen_print(pen, style_plain(INK_FAINT), " (%s)", role);
        pen_down(pen, 1);
    }
    if (room->spectators > 0)
        pen_print(pen, style_plain(INK_FAINT), "    %d watching", room->spectators);
    pen_down(pen, 1);
}

static void write_setting(Pen *pen, bool can_change, const char *label, const char *value)
{
    pen_keys(pen, can_change ? label : label + sizeof "{k}");
    pen_print(pen, style_plain(INK_TEXT), " ");
    pen_fit(pen, style_bold(INK_BRIGHT), value, pen_columns_left(pen));
    pen_down(pen, 1);
}

static void write_settings(Pen *pen, const Scene *scene)
{
    const RoomSettings *settings = &scene->mirror->room.settings;
    bool can_change = scene->own_id != NOBODY && mirror_is_leader(scene->mirror);
    write_setting(pen, can_change, "{m} Maze      ", settings->maze);
    write_setting(pen, can_change, "{f} Difficulty", difficulty_names[settings->difficulty]);
    write_setting(pen, can_change, "{b} Bots      ", (char[]){(char)('0' + settings->bots), '\0'});
    pen_down(pen, 1);
}

static const char *prey_name(const Mirror *mirror, int ghost_id)
{
    for (int i = 0; i < mirror->plans.count; i++)
        if (mirror->plans.plans[i].id == ghost_id && mirror->plans.plans[i].prey != NOBODY)
            return mirror_name(mirror, mirror->plans.plans[i].prey);
    return "";
}

static void write_ghosts(Pen *pen, const Scene *scene)
{
    const WireState *state = &scene->mirror->room.state;
    for (int i = 0; i < state->ghost_count && pen_rows_left(pen) > 0; i++) {
        const WireActor *ghost = &state->ghosts[i];
        GhostPose pose = scene_ghost_pose(scene, ghost);
        pen_ghost(pen, pose);
        pen_print(pen, style_plain(INK_GHOST + pose.character), "%-5s",
                  cast_member(pose.character).name);
        pen_print(pen, style_plain(INK_TEXT), "%s ",
                  ghost->state == WIRE_IN_BOX ? "in box" : wire_ghost_state_names[ghost->state]);
        if (scene->overlay && ghost->state == WIRE_CHASE)
            pen_fit(pen, style_bold(INK_BRIGHT), prey_name(scene->mirror, ghost->id),
                    pen_columns_left(pen));
        pen_down(pen, 1);
    }
    pen_down(pen, 1);
}

/* As many of the newest lines as fit whole, oldest first. */
static void write_chat(Pen *pen, const Scene *scene)
{
    const Remark *chat = scene->mirror->chat;
    int count = 0;
    for (int rows = 0; count < KEPT_CHAT_LINES && chat[count].text[0]; count++) {
        rows += pen_count_rows(chat[count].text, pen->area.width);
        if (rows > pen_rows_left(pen))
            break;
    }
    while (count-- > 0)
        pen_wrap(pen, scene_remark_style(scene, &chat[count]), chat[count].text);
}

/* Takes its rows from the foot of the pen's area. */
static void write_keys(Pen *pen, const char *const *keys, int spare_rows)
{
    int count = 0;
    while (keys[count])
        count++;
    int shown = clamp_int(spare_rows, 1, count);
    Pen foot = *pen;
    pen_down(&foot, pen_rows_left(pen) - shown);
    for (int i = count - shown; i < count; i++) {
        pen_keys(&foot, keys[i]);
        pen_down(&foot, 1);
    }
    pen->area.height -= shown + 1;
}

void panel_draw(Canvas *canvas, Rect area, const Scene *scene, const char *corner,
                const char *const *keys)
{
    const Mirror *mirror = scene->mirror;
    Pen pen = pen_in(canvas, area);
    pen_print(&pen, style_plain(INK_FAINT), "#"); /* or "lobby" would read as the phase */
    pen_fit(&pen, style_bold(INK_PLAYER), mirror->welcome.room,
            area.width - text_columns(corner) - 3);
    pen_right(&pen, style_plain(INK_FAINT), "%s ", corner);
    bool cramped = area.height < PANEL_ROWS + (mirror->room.roster_count == MAX_PLAYERS);
    pen_down(&pen, cramped ? 1 : 2);
    if (area.height >= PANEL_ROWS - 1 || mirror->room.phase != PHASE_LOBBY)
        write_figures(&pen, scene);
    write_team(&pen, scene);

    bool settings = mirror_is_between_games(mirror);
    int ghost_rows = min_int(mirror->room.state.ghost_count, GHOST_CHARACTERS) + 1;
    int wanted_rows = settings ? 4 : scene->overlay ? ghost_rows : 0;
    write_keys(&pen, keys, pen_rows_left(&pen) - wanted_rows);
    /* Chat takes the ghosts' place where there is no room for both. */
    bool room_for_ghosts = mirror->room.state.ghost_count <= GHOST_CHARACTERS &&
                           pen_rows_left(&pen) >= ghost_rows + (mirror->chat[0].text[0] ? 2 : -1);
    if (settings)
        write_settings(&pen, scene);
    else if (scene->overlay || room_for_ghosts)
        write_ghosts(&pen, scene);
    write_chat(&pen, scene);
}
