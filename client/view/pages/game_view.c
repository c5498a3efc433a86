#include "client/view/pages/pages.h"

#include "client/view/arena/arena.h"
#include "client/view/hud/hud.h"
#include "client/view/widgets/dialog.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

#define WAITING_AT_DOOR "You have knocked. Waiting to be let in..."

enum {
    MIN_ARENA_COLUMNS = 59, /* so that a small maze leaves room for the results */
    RECONNECTING_COLUMNS = 50,
    QUESTION_COLUMNS = 56,
};

typedef struct {
    Viewport viewport;
    Rect arena, panel;
    Rect band;   /* for the invites */
    Rect advice; /* has a row only in a fight */
    Rect status; /* the last row */
} Layout;

/* The maze and the panel are centred as a pair. To make room for the band, the maze is drawn
 * smaller, or else it scrolls. */
static Layout lay_out(const Canvas *canvas, const RoomState *room, int band_rows)
{
    const Grid *maze = &room->snapshot.maze;
    int columns = canvas->width - PANEL_COLUMNS;
    int advice_rows = room->snapshot.state.team.boss.full_health > 0;
    int foot_rows = advice_rows + 1, rows = canvas->height - foot_rows;
    band_rows = min_int(band_rows, rows - 1);
    Viewport viewport = viewport_fit(canvas, maze, room->welcome.unit, columns, rows - band_rows);
    /* The size that is named is for the game, which has no band. */
    if (band_rows > 0)
        viewport.larger_at =
            viewport_fit(canvas, maze, room->welcome.unit, columns, rows).larger_at;
    int arena_columns = min_int(max_int(viewport.window.width, MIN_ARENA_COLUMNS), columns);
    Rect whole = rect_centred(canvas_bounds(canvas), arena_columns + WIDE_PANEL_COLUMNS,
                              max_int(viewport.window.height, PANEL_ROWS) + band_rows + foot_rows);
    int free_rows = whole.height - foot_rows - band_rows;
    int panel_x = whole.x + arena_columns + (whole.width - arena_columns > PANEL_COLUMNS);
    return (Layout){
        .viewport = viewport,
        .arena = {whole.x, whole.y, arena_columns, free_rows},
        .panel = {panel_x, whole.y, whole.x + whole.width - panel_x, free_rows},
        .band = {whole.x + 1, whole.y + free_rows, whole.width - 1, band_rows},
        .advice = {whole.x + 1, whole.y + whole.height - foot_rows, whole.width - 1, advice_rows},
        .status = {whole.x + 1, whole.y + whole.height - 1, whole.width - 1, 1},
    };
}

/* A maze that scrolls keeps two at one keyboard in sight where it can, and else the first. */
static void aim(Viewport *viewport, Rect area, Camera *camera, const Scene *scene)
{
    const RoomState *room = scene->room;
    const WireState *state = &room->snapshot.state;
    const Grid *maze = &room->snapshot.maze;
    for (int i = 0; i < state->player_count; i++)
        if (room->shares_keyboard[state->players[i].id])
            viewport_aim(viewport, area, maze, camera,
                         room_state_tile_of(room, &state->players[i]));
    const WireActor *followed = room_state_player(room, scene->followed_id);
    viewport_aim(viewport, area, maze, camera,
                 followed ? room_state_tile_of(room, followed) : (Point){0, 0});
}

static void draw_room(Canvas *canvas, Camera *camera, const Scene *scene, const Layout *layout,
                      const char *corner)
{
    Viewport viewport = layout->viewport;
    aim(&viewport, layout->arena, camera, scene);
    arena_draw(canvas, &viewport, scene);
    panel_draw(canvas, layout->panel, scene, corner);
    banner_draw(canvas, layout->arena, &viewport, scene);
    Pen advice = pen_in(canvas, layout->advice);
    status_row_write_advice(&advice, scene);
}

/* The picture is stale when the number changes. */
static int64_t seconds_since(Canvas *canvas, int64_t since_ms)
{
    int64_t seconds = (canvas->now_ms - since_ms) / 1000;
    canvas_before(canvas, since_ms + (seconds + 1) * 1000);
    return seconds;
}

static void draw_reconnecting(Canvas *canvas, const Client *client)
{
    const char *why = client->knocking ? WAITING_AT_DOOR : client->failure.text;
    int reason_rows = min_int(pen_count_rows(why, RECONNECTING_COLUMNS - FRAME_COLUMNS), 6);
    Pen pen =
        pen_in_dialog(canvas, RECONNECTING_COLUMNS, reason_rows + 5, "NO CONNECTION", INK_ALERT);
    Pen reason = pen_in(canvas, (Rect){pen.area.x, pen.area.y, pen.area.width, reason_rows});
    pen_wrap(&reason, style_plain(INK_TEXT), why);
    pen_down(&pen, reason_rows + 1);
    int64_t seconds = seconds_since(canvas, client->lost_at_ms);
    pen_print(&pen, style_bold(INK_BRIGHT), "reconnecting, for ");
    if (seconds >= 60)
        pen_print(&pen, style_bold(INK_BRIGHT), "%d min ", (int)(seconds / 60));
    pen_print(&pen, style_bold(INK_BRIGHT), "%d s now\n", (int)(seconds % 60));
    pen_hint(&pen, hint_make(KEYS_GAME, "It keeps trying. {key} gives up", ACTION_QUIT));
}

static void draw_connecting(Canvas *canvas, const Client *client)
{
    Pen pen = pen_in(canvas, rect_centred(canvas_bounds(canvas), canvas->width, 3));
    pen_centre(&pen, style_bold(INK_BRIGHT), client->knocking ? WAITING_AT_DOOR : "Connecting...");
    pen_down(&pen, 2);
    pen_centre_hint(&pen, hint_make(KEYS_FORM, "{key} cancels", ACTION_BACK));
}

static void draw_full_room(Canvas *canvas, const Client *client, const Controls *controls)
{
    static const Action offers[] = {ACTION_WATCH, ACTION_TAKE_SEAT, ACTION_OTHER_ROOM, ACTION_QUIT};
    int rows = pen_count_rows(client->failure.text, QUESTION_COLUMNS - FRAME_COLUMNS);
    Pen pen = pen_in_dialog(canvas, QUESTION_COLUMNS, rows + 6 + controls->may_change_rooms,
                            "NO FREE SEAT", INK_ALERT);
    pen_wrap(&pen, style_bold(INK_BRIGHT), client->failure.text);
    for (int i = 0; i < COUNT_OF(offers); i++) {
        if (offers[i] == ACTION_OTHER_ROOM && !controls->may_change_rooms)
            continue;
        pen_down(&pen, 1);
        pen_hint(&pen, hint_make(KEYS_QUESTION, "{hint:2}", offers[i]));
    }
}

static void draw_new_key_question(Canvas *canvas)
{
    Pen pen = pen_in_dialog(canvas, QUESTION_COLUMNS, 8, "NEW KEY", INK_ALERT);
    pen_centre(&pen, style_bold(INK_BRIGHT), "Change the room's key?");
    pen_down(&pen, 2);
    pen_wrap_centred(&pen, style_plain(INK_TEXT),
                     "The players here get the new invite. Spectators and everybody else are shut "
                     "out until you send it.");
    pen_down(&pen, 1);
    pen_centre_hint(&pen, hint_make(KEYS_QUESTION, "{hint}   {hint}", ACTION_YES, ACTION_NO));
}

/* A guest who is cut off is left with the last frame, so every frame says how to come back. This
 * takes the panel's last rows. */
static void draw_seat_code(Canvas *canvas, Rect *panel, const char *token)
{
    enum { ROWS = 2 };
    panel->height -= ROWS;
    Pen pen = pen_in(canvas, (Rect){panel->x, panel->y + panel->height, panel->width, ROWS});
    pen_print(&pen, style_plain(INK_FAINT), "If cut off, ssh in as\n");
    pen_print(&pen, style_plain(INK_TEXT), SEAT_USER_PREFIX "%.*s", SEAT_CODE_SIZE - 1, token);
}

static void draw_live_room(Canvas *canvas, Camera *camera, const Client *client,
                           const Controls *controls)
{
    const RoomState *room = client_shown(client);
    Scene scene = scene_of(room, room->welcome.id, controls->followed_id, client->overlay_wanted);
    scene.calm = canvas->calm;
    scene.has_poor_connection = canvas_before(canvas, client->poor_until_ms);
    Phrase round_trip =
        client->round_trip_ms < 0
            ? (Phrase){""}
            : phrase_format("ping %d ms", client->round_trip_ms + client->prediction.clock.lag_ms);
    bool invites = controls_show_invites(controls, room);
    int marked = invites ? controls_marked_invite(controls) : 0;
    Layout layout = lay_out(
        canvas, room,
        invites ? invite_band_rows(controls->invites, marked, room->welcome.ssh, canvas->width)
                : 0);
    if (controls->shows_seat_code && scene.own_id != NOBODY)
        draw_seat_code(canvas, &layout.panel, client->token);
    draw_room(canvas, camera, &scene, &layout, round_trip.text);
    stage_card_draw(canvas, layout.arena, &scene, &controls->lobby.progress);
    if (invites)
        invite_band_draw(canvas, layout.band, controls->invites, marked, room);
    /* Between games there are invites and results to select, and the arrows steer nobody. */
    canvas->leaves_mouse = controls->dialog == DIALOG_INVITE ||
                           (room_state_is_between_games(room) && !dialog_is_list(controls->dialog));
    if (controls->dialog == DIALOG_MODES)
        lobby_lists_draw_modes(canvas, &controls->lobby, &room->welcome);
    else if (controls->dialog == DIALOG_STAGES)
        lobby_lists_draw_stages(canvas, &controls->lobby, &room->welcome);
    Pen status = pen_in(canvas, layout.status);
    if (!dialog_is_list(controls->dialog) || controls->knock_id)
        status_row_write(&status, &scene, controls);
}

static void draw_maze_list(Canvas *canvas, const RoomState *room, const Controls *controls)
{
    Scene scene = scene_of(room, room->welcome.id, NOBODY, false);
    Rect above = {0, 0, canvas->width, canvas->height - 1};
    lobby_lists_draw_mazes(canvas, above, &controls->lobby.mazes, &room->welcome);
    Pen status = pen_in(canvas, (Rect){1, above.height, canvas->width - 1, 1});
    status_row_write(&status, &scene, controls);
}

void game_view_draw(Canvas *canvas, Camera *camera, const Client *client, const Controls *controls)
{
    if (dialog_draw_too_small(canvas))
        return;
    const RoomState *room = &client->room_state;
    bool hosts = controls->invites && !room->welcome.room_key[0];
    if (controls->dialog == DIALOG_FULL)
        draw_full_room(canvas, client, controls);
    else if (!room_state_has_room(room))
        draw_connecting(canvas, client);
    else if (controls->dialog == DIALOG_MAZES)
        draw_maze_list(canvas, room, controls);
    else
        draw_live_room(canvas, camera, client, controls);
    if (room_state_has_room(room) && client->lost_at_ms != NEVER_MS)
        draw_reconnecting(canvas, client);
    if (controls->dialog == DIALOG_HELP)
        dialog_draw_help(canvas, KEYS_GAME, room->snapshot.mode);
    else if (controls->dialog == DIALOG_NEW_KEY)
        draw_new_key_question(canvas);
    else if (controls->dialog == DIALOG_QUIT)
        dialog_draw_quit(canvas, "Leave the game?",
                         hosts ? "You are the host: it ends for everybody." : NULL,
                         controls->may_change_rooms);
}

static void write_clock(Pen *pen, int64_t time_us)
{
    int seconds = (int)(time_us / 1000000);
    pen_print(pen, style_plain(INK_BRIGHT), " %d:%02d ", seconds / 60, seconds % 60);
}

static void write_progress_bar(Pen *pen, const Replay *replay)
{
    const char *state = replay->wanted_tenths   ? "seeking"
                        : replay_at_end(replay) ? "ended"
                        : replay->paused        ? "paused"
                                                : "playing";
    pen_print(pen, style_bold(INK_KEY), "%-7s", state);
    write_clock(pen, replay->position_us);
    pen_meter(pen, INK_KEY, replay->position_us, replay->recording->length_us,
              pen_columns_left(pen) - 8);
    write_clock(pen, replay->recording->length_us);
}

void game_view_draw_replay(Canvas *canvas, Camera *camera, const Replay *replay)
{
    if (dialog_draw_too_small(canvas))
        return;
    canvas->now_ms = replay->position_us / 1000;
    if (room_state_has_room(&replay->room_state)) {
        bool overlay = replay->overlay && replay->room_state.plans.count > 0;
        Scene scene = scene_of(&replay->room_state, NOBODY, replay->followed_id, overlay);
        scene.is_replay = true;
        scene.calm = canvas->calm || replay->speed_quarters > TRUE_SPEED_QUARTERS;
        Phrase speed = phrase_format("replay x%g", replay->speed_quarters / 4.0);
        Layout layout = lay_out(canvas, &replay->room_state, 0);
        draw_room(canvas, camera, &scene, &layout, speed.text);
        stage_card_draw(canvas, layout.arena, &scene, NULL);
        Pen status = pen_in(canvas, layout.status);
        Pen bar = status;
        /* Remarks take the left half of the row for as long as they last. */
        status.area.width /= 2;
        if (status_row_write_headline(&status, &scene))
            pen_to_column(&bar, status.area.width + 1);
        write_progress_bar(&bar, replay);
    }
    canvas->stale_at_ms = NEVER_MS; /* the replay keeps its own time */
    if (replay->dialog == DIALOG_HELP)
        dialog_draw_help(canvas, KEYS_REPLAY, replay->room_state.snapshot.mode);
    else if (replay->dialog == DIALOG_QUIT)
        dialog_draw_quit(canvas, "Stop watching?", NULL, false);
}
