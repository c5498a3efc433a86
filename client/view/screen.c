#include "client/view/screen.h"

#include <stdio.h>

#include "client/view/arena.h"
#include "client/view/banner.h"
#include "client/view/dialog.h"
#include "client/view/panel.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    MIN_ARENA_COLUMNS = 59, /* so that a small maze leaves room for the results */
    HEADLINE_MS = 5000,
    RECONNECTING_COLUMNS = 50,
};

static PanelKeys lobby_keys(void)
{
    return (PanelKeys){2,
                       {
                           hint_make(KEYS_LOBBY, "{hint:5}  {hint}", ACTION_READY, ACTION_CHAT),
                           hint_make(KEYS_LOBBY, "{hint:5}   {hint}", ACTION_HELP, ACTION_QUIT),
                       }};
}

static PanelKeys play_keys(void)
{
    return (PanelKeys){3,
                       {
                           hint_make(KEYS_PLAY, "{hint:4}  {hint}", ACTION_UP, ACTION_PAUSE),
                           hint_make(KEYS_PLAY, "{key}{key}{key}  call   {hint}", ACTION_CALL_HELP,
                                     ACTION_CALL_COOKIE, ACTION_CALL_WAIT, ACTION_CHAT),
                           hint_make(KEYS_PLAY, "{hint:4}   {hint}", ACTION_HELP, ACTION_QUIT),
                       }};
}

static PanelKeys watch_keys(void)
{
    return (PanelKeys){2,
                       {
                           hint_make(KEYS_GAME, "{hint:3}  {hint}", ACTION_FOLLOW, ACTION_CHAT),
                           hint_make(KEYS_GAME, "{hint:3}    {hint}", ACTION_HELP, ACTION_QUIT),
                       }};
}

static PanelKeys replay_keys(void)
{
    return (PanelKeys){3,
                       {
                           hint_make(KEYS_REPLAY, "{hint}", ACTION_PAUSE),
                           hint_make(KEYS_REPLAY, "{hint}  {hint}", ACTION_REWIND, ACTION_FASTER),
                           hint_make(KEYS_REPLAY, "{hint}    {hint}", ACTION_HELP, ACTION_QUIT),
                       }};
}

/* Draws the maze and the panel, centred as a pair, and returns a pen for the row under them. */
static Pen draw_room(Canvas *canvas, Camera *camera, const Scene *scene, const char *corner,
                     PanelKeys keys)
{
    const Grid *maze = &scene->mirror->room.maze;
    int unit = scene->mirror->welcome.unit;
    Viewport viewport =
        viewport_fit(canvas, maze, unit, canvas->width - PANEL_COLUMNS, canvas->height - 1);
    int arena_columns =
        min_int(max_int(viewport.window.width, MIN_ARENA_COLUMNS), canvas->width - PANEL_COLUMNS);
    Rect whole = rect_centred(canvas_bounds(canvas), arena_columns + WIDE_PANEL_COLUMNS,
                              max_int(viewport.window.height, PANEL_ROWS) + 1);
    Rect arena = {whole.x, whole.y, arena_columns, whole.height - 1};
    int panel_x = arena.x + arena.width + (whole.width - arena.width > PANEL_COLUMNS);
    Rect panel = {panel_x, whole.y, whole.x + whole.width - panel_x, arena.height};

    const WireActor *followed = mirror_player(scene->mirror, scene->followed_id);
    Point focus = followed ? (Point){followed->x, followed->y} : (Point){0, 0};
    viewport_aim(&viewport, arena, maze, camera,
                 (Point){(focus.x + unit / 2) / unit, (focus.y + unit / 2) / unit});
    arena_draw(canvas, &viewport, scene);
    panel_draw(canvas, panel, scene, corner, &keys);
    banner_draw(canvas, arena,
                followed ? place_cell((Place){viewport.projection, focus}).y : canvas->height,
                scene);

    return pen_in(canvas, (Rect){whole.x + 1, whole.y + arena.height, whole.width - 1, 1});
}

/* A remark that is longer than the row is shown a row at a time. False once it is over. */
static bool write_headline(Pen *pen, const Scene *scene)
{
    const Remark *headline = &scene->mirror->headline;
    int64_t until_ms = headline->at_ms + HEADLINE_MS;
    for (const char *text = headline->text; *text; until_ms += HEADLINE_MS) {
        if (canvas_before(pen->canvas, until_ms)) {
            pen_row_of(pen, scene_remark_style(scene, headline), text);
            return true;
        }
        text = pen_after_row(text, pen_columns_left(pen));
    }
    return false;
}

static void write_kick_question(Pen *pen, const Scene *scene)
{
    const Snapshot *room = &scene->mirror->room;
    pen_print(pen, style_bold(INK_ALERT), "Kick whom? ");
    for (int i = 0; i < room->roster_count; i++) {
        const RosterEntry *seat = &room->roster[i];
        if (seat->bot || seat->id == scene->own_id)
            continue;
        pen_print(pen, style_bold(INK_KEY), " %s ",
                  keymap_key_name(KEYS_KICK, (Action)(ACTION_PICK + seat->id)).text);
        pen_fit(pen, style_plain(scene_player_ink(scene, seat->id)), seat->name, 12);
        pen_print(pen, style_plain(INK_TEXT), " ");
    }
    pen_hint(pen, hint_make(KEYS_KICK, " {hint}", ACTION_BACK));
}

static Hint hint_for_scene(const Scene *scene)
{
    if (scene->own_id == NOBODY)
        return hint_make(KEYS_GAME, "You are watching.   {hint}", ACTION_PLANS);
    if (mirror_is_between_games(scene->mirror) || scene->mirror->room.phase == PHASE_COUNTDOWN)
        return hint_make(KEYS_GAME, "Eat every dot. Steer with {sets}.", ACTION_UP);
    return hint_make(KEYS_PLAY, "{hint}   {hint}   {hint}   {hint}", ACTION_CALL_HELP,
                     ACTION_CALL_COOKIE, ACTION_CALL_WAIT, ACTION_PLANS);
}

static void write_hint(Pen *pen, const Scene *scene, const Controls *controls)
{
    pen_hint(pen, hint_for_scene(scene));
    if (!controls->invites)
        return;
    if (scene->mirror->room.phase == PHASE_LOBBY) /* there the invite covers the panel's keys */
        pen_hint(pen, hint_make(KEYS_LOBBY, "   {hint}   {hint}", ACTION_HELP, ACTION_QUIT));
    else
        pen_hint(pen, hint_make(KEYS_GAME, "   {hint}", ACTION_INVITE));
}

static void write_status(Pen *pen, const Scene *scene, const Controls *controls)
{
    if (controls->dialog == DIALOG_CHAT) {
        pen_print(pen, style_bold(INK_KEY), "Say: ");
        pen_typing(pen, controls->chat.text, pen_columns_left(pen));
        if (!controls->chat.text[0])
            pen_hint(pen, hint_make(KEYS_CHAT, "  {hint}, {hint}, {sets} still steer",
                                    ACTION_ACCEPT, ACTION_BACK, ACTION_UP));
    } else if (controls->dialog == DIALOG_KICK) {
        write_kick_question(pen, scene);
    } else if (!write_headline(pen, scene)) {
        write_hint(pen, scene, controls);
    }
}

/* The invites take whole rows and have no frame, so that selecting one copies the command and
 * nothing else. */
static void draw_invites(Canvas *canvas, Rect status, const Invites *invites)
{
    int rows = 1;
    int widest = 0;
    for (int i = 0; i < invites->count; i++) {
        int columns = text_columns(invites->lines[i].bytes);
        rows += (columns + canvas->width - 1) / canvas->width;
        widest = max_int(widest, columns);
    }
    Rect band = {0, status.y - rows, canvas->width, rows};
    canvas_fill(canvas, band, ' ', style_plain(INK_TEXT));
    band.x = clamp_int(canvas->width - widest, 0, status.x);
    band.width -= band.x;
    Pen pen = pen_in(canvas, band);
    pen_print(&pen, style_bold(INK_PLAYER), "Invite friends: send them %s ",
              invites->count > 1 ? "one of these lines" : "this line");
    pen_meter(&pen, INK_FAINT, 0, 1, status.x + status.width - pen.at.x - 1);
    for (int i = 0; i < invites->count; i++) {
        const char *line = invites->lines[i].bytes;
        for (int shown = 0; shown < text_columns(line); shown += band.width) {
            pen_down(&pen, 1);
            pen_to_column(&pen, -shown);
            pen_print(&pen, style_bold(INK_BRIGHT), "%s", line);
        }
    }
}

static void draw_reconnecting(Canvas *canvas, const Client *client)
{
    int reason_rows = min_int(pen_count_rows(client->failure.text, RECONNECTING_COLUMNS - 4), 4);
    Rect area = rect_centred(canvas_bounds(canvas), RECONNECTING_COLUMNS, reason_rows + 5);
    canvas_dim(canvas);
    Pen pen = pen_in_box(canvas, area, "NO CONNECTION", INK_ALERT);
    Pen reason = pen_in(canvas, (Rect){pen.area.x, pen.area.y, pen.area.width, reason_rows});
    pen_wrap(&reason, style_plain(INK_TEXT), client->failure.text);
    pen_down(&pen, reason_rows + 1);
    pen_print(&pen, style_bold(INK_BRIGHT), "reconnecting, for %d s more",
              canvas_seconds_until(canvas, client->give_up_ms));
    pen_down(&pen, 1);
    pen_hint(&pen, hint_make(KEYS_GAME, "{key} gives up", ACTION_QUIT));
}

static void draw_live_room(Canvas *canvas, Camera *camera, const Client *client,
                           const Controls *controls)
{
    const Mirror *mirror = &client->mirror;
    Scene scene =
        scene_of(mirror, mirror->welcome.id, controls->followed_id, client->overlay_wanted);
    char round_trip[32] = "";
    if (client->round_trip_ms >= 0)
        snprintf(round_trip, sizeof round_trip, "ping %d ms", client->round_trip_ms);
    Pen status = draw_room(canvas, camera, &scene, round_trip,
                           scene.own_id == NOBODY            ? watch_keys()
                           : mirror_is_between_games(mirror) ? lobby_keys()
                                                             : play_keys());
    write_status(&status, &scene, controls);
    if (controls->invites &&
        (controls->dialog == DIALOG_INVITE || mirror->room.phase == PHASE_LOBBY))
        draw_invites(canvas, status.area, controls->invites);
    if (client->give_up_ms != NEVER_MS)
        draw_reconnecting(canvas, client);
}

void screen_draw_game(Canvas *canvas, Camera *camera, const Client *client,
                      const Controls *controls)
{
    if (dialog_draw_too_small(canvas))
        return;
    if (mirror_has_room(&client->mirror)) {
        draw_live_room(canvas, camera, client, controls);
    } else {
        Pen pen = pen_in(canvas, rect_centred(canvas_bounds(canvas), canvas->width, 1));
        pen_centre_hint(&pen, hint_make(KEYS_GAME, "Connecting...   {hint}", ACTION_QUIT));
    }
    if (controls->dialog == DIALOG_HELP)
        dialog_draw_help(canvas, KEYS_GAME);
    else if (controls->dialog == DIALOG_QUIT)
        dialog_draw_quit(canvas, "Leave the game?",
                         controls->invites ? "You are the host: it ends for everybody." : NULL);
}

static void write_clock(Pen *pen, int64_t time_us)
{
    int seconds = (int)(time_us / 1000000);
    pen_print(pen, style_plain(INK_BRIGHT), " %d:%02d ", seconds / 60, seconds % 60);
}

static void write_transport(Pen *pen, const Replay *replay)
{
    const char *state = replay_at_end(replay) ? "ended" : replay->paused ? "paused" : "playing";
    pen_print(pen, style_bold(INK_KEY), "%-7s", state);
    write_clock(pen, replay->position_us);
    pen_meter(pen, INK_KEY, replay->position_us, replay->recording->length_us,
              pen_columns_left(pen) - 8);
    write_clock(pen, replay->recording->length_us);
}

void screen_draw_replay(Canvas *canvas, Camera *camera, const Replay *replay)
{
    if (dialog_draw_too_small(canvas))
        return;
    canvas->now_ms = replay->position_us / 1000;
    if (mirror_has_room(&replay->mirror)) {
        bool overlay = replay->overlay && replay->mirror.plans.count > 0;
        Scene scene = scene_of(&replay->mirror, NOBODY, replay->followed_id, overlay);
        char speed[32];
        snprintf(speed, sizeof speed, "replay x%g", replay->speed_quarters / 4.0);
        Pen status = draw_room(canvas, camera, &scene, speed, replay_keys());
        Pen transport = status;
        /* Remarks take the left half of the row for as long as they last. */
        status.area.width /= 2;
        if (write_headline(&status, &scene))
            pen_to_column(&transport, status.area.width + 1);
        write_transport(&transport, replay);
    }
    canvas->stale_at_ms = NEVER_MS; /* the replay keeps its own time */
    if (replay->dialog == DIALOG_HELP)
        dialog_draw_help(canvas, KEYS_REPLAY);
    else if (replay->dialog == DIALOG_QUIT)
        dialog_draw_quit(canvas, "Stop watching?", NULL);
}
