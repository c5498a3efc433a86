#include "client/view/banner.h"

#include <string.h>

#include "common/base/numbers.h"

enum {
    BANNER_COLUMNS = 37,
    SHORT_BANNER_COLUMNS = 23,
    RESULTS_COLUMNS = 53,
    TALLY_COLUMNS = 29,
    FRAME_ROWS = 2,
    RESULTS_HEADING_ROWS = 3, /* the score, the rank and the table's heading */
    RESULTS_GAPS = 3,
};

typedef struct {
    Canvas *canvas;
    Rect area;
    int avoid_y;
    const Scene *scene;
} Banner;

/* The banner goes in the upper part of the area, or in the lower part if the player is there. */
static Pen open_banner(const Banner *banner, const char *title, int ink, int columns, int rows)
{
    Rect half = banner->area;
    half.height = max_int(half.height * 2 / 5, min_int(rows + FRAME_ROWS, half.height));
    if (banner->avoid_y <= half.y + half.height)
        half.y += banner->area.height - half.height;
    return pen_in_box(banner->canvas, rect_centred(half, columns, rows + FRAME_ROWS), title, ink);
}

static bool is_ready(const Scene *scene)
{
    const RosterEntry *seat = mirror_seat(scene->mirror, scene->own_id);
    return seat && seat->ready;
}

static int readiness_rows(const Scene *scene)
{
    return is_ready(scene) ? 3 : 2;
}

/* Leaves the pen in its last row, which is empty unless the game is about to start. */
static void write_readiness(Pen *pen, const Scene *scene, Hint prompt)
{
    if (is_ready(scene)) {
        pen_centre(pen, style_bold(INK_GOOD), "Ready. Waiting for the others");
        pen_down(pen, 1);
        pen_centre_hint(pen, hint_make(KEYS_LOBBY, "{key} takes it back", ACTION_READY));
    } else if (mirror_seat(scene->mirror, scene->own_id)) {
        pen_centre_hint(pen, prompt);
    } else {
        pen_centre(pen, style_plain(INK_TEXT), "Waiting for the players");
    }
    pen_down(pen, 1);
    /* The server tells the time that is left only once, so the client counts it down. */
    const Mirror *mirror = scene->mirror;
    int seconds = canvas_seconds_until(
        pen->canvas,
        mirror->state_at_ms + mirror_ticks_to_ms(mirror, mirror->room.state.timer_ticks));
    if (seconds > 0)
        pen_centre(pen, style_bold(INK_BRIGHT), "Starting in %d", seconds);
}

static void draw_lobby(const Banner *banner)
{
    const Scene *scene = banner->scene;
    const Snapshot *room = &scene->mirror->room;
    Pen pen = open_banner(banner, "LOBBY", INK_PLAYER, BANNER_COLUMNS, readiness_rows(scene));
    write_readiness(&pen, scene,
                    hint_make(KEYS_LOBBY, "Press {key} when you are ready", ACTION_READY));
    if (room->state.timer_ticks > 0 || scene->own_id == NOBODY)
        return;
    bool alone = room->roster_count == 1 && mirror_is_leader(scene->mirror);
    pen_centre_hint(&pen, alone ? hint_make(KEYS_LOBBY, "{key} adds a bot, {key} explains",
                                            ACTION_BOTS, ACTION_HELP)
                                : hint_make(KEYS_LOBBY, "{key} explains the game", ACTION_HELP));
}

static void draw_countdown(const Banner *banner)
{
    const Snapshot *room = &banner->scene->mirror->room;
    Pen pen = open_banner(banner, "", INK_PLAYER, SHORT_BANNER_COLUMNS, 1);
    pen_centre(&pen, style_bold(INK_PLAYER), "GET READY!  %d",
               max_int(scene_seconds(banner->scene, room->state.timer_ticks), 1));
}

static void draw_cleared(const Banner *banner)
{
    Pen pen = open_banner(banner, "", INK_GOOD, SHORT_BANNER_COLUMNS, 1);
    pen_centre(&pen,
               scene_beat(banner->scene, 2) ? style_on(INK_DARK, INK_GOOD) : style_bold(INK_GOOD),
               " LEVEL %d CLEARED ", banner->scene->mirror->room.level);
}

static void draw_pause(const Banner *banner)
{
    const Scene *scene = banner->scene;
    int paused_by = scene->mirror->room.paused_by;
    Pen pen = open_banner(banner, "PAUSED", INK_KEY, BANNER_COLUMNS, 2);
    if (paused_by == NOBODY)
        pen_centre(&pen, style_bold(INK_BRIGHT), "Everybody is away");
    else
        pen_centre(&pen, style_bold(scene_player_ink(scene, paused_by)), "by %s",
                   mirror_name(scene->mirror, paused_by));
    pen_down(&pen, 1);
    if (scene->own_id != NOBODY)
        pen_centre_hint(&pen, paused_by == NOBODY
                                  ? (Hint){ANY_KEY " plays on"}
                                  : hint_make(KEYS_PLAY, "{key} plays on", ACTION_PAUSE));
}

static void draw_away(const Banner *banner)
{
    Pen pen = open_banner(banner, "AWAY", INK_KEY, BANNER_COLUMNS, 1);
    pen_centre_hint(&pen, (Hint){ANY_KEY " brings you back"});
}

static void write_tally(const Pen *pen, int ink, int dots, int ghosts, int revives, int score)
{
    pen_right(pen, style_plain(ink), "%6d%7d%8d%8d", dots, ghosts, revives, score);
}

/* Those who have left keep their rows, so that the points add up to the team's score. */
static void write_results_table(Pen *pen, const Scene *scene)
{
    static const char left_mark[] = " (left)";
    const Snapshot *room = &scene->mirror->room;
    int name_columns = pen->area.width - FIGURE_COLUMNS - TALLY_COLUMNS;
    pen_right(pen, style_plain(INK_FAINT), "%6s%7s%8s%8s", "Dots", "Ghosts", "Revives", "Points");
    for (int i = 0; i < room->roster_count; i++) {
        const RosterEntry *seat = &room->roster[i];
        pen_down(pen, 1);
        scene_write_player(scene, pen, seat->id, name_columns);
        write_tally(pen, INK_BRIGHT, seat->dots, seat->ghosts, seat->revives, seat->score);
    }
    for (int i = 0; i < room->departed_count; i++) {
        const DepartedEntry *gone = &room->departed[i];
        pen_down(pen, 1);
        pen_to_column(pen, FIGURE_COLUMNS);
        pen_fit(pen, style_plain(INK_TEXT), gone->name[0] ? gone->name : "others",
                name_columns - (int)strlen(left_mark));
        pen_print(pen, style_plain(INK_FAINT), "%s", left_mark);
        write_tally(pen, INK_TEXT, gone->dots, gone->ghosts, gone->revives, gone->score);
    }
}

static void draw_results(const Banner *banner)
{
    const Snapshot *room = &banner->scene->mirror->room;
    Rect area = banner->area;
    area.width = max_int(area.width, RESULTS_COLUMNS); /* it may cover part of the panel */
    int rows = FRAME_ROWS + RESULTS_HEADING_ROWS + room->roster_count + room->departed_count +
               readiness_rows(banner->scene);
    int gap = rows + RESULTS_GAPS <= area.height ? 1 : 0;
    Rect box = rect_centred(area, RESULTS_COLUMNS, rows + gap * RESULTS_GAPS);
    Pen pen = pen_in_box(banner->canvas, box, "GAME OVER", INK_ALERT);
    pen_down(&pen, gap);
    pen_centre(&pen, style_bold(INK_BRIGHT), "%d points, on level %d", room->state.score,
               room->level);
    pen_down(&pen, 1);
    if (room->rank == 1 && room->state.score > 0)
        pen_centre(&pen, style_bold(INK_PLAYER), "A new high score!");
    else if (room->rank > 1)
        pen_centre(&pen, style_plain(INK_TEXT), "Number %d in the high scores", room->rank);
    pen_down(&pen, 1 + gap);
    write_results_table(&pen, banner->scene);
    pen_down(&pen, 1 + gap);
    if (banner->scene->own_id != NOBODY)
        write_readiness(&pen, banner->scene,
                        hint_make(KEYS_LOBBY, "Press {key} to play again", ACTION_READY));
}

void banner_draw(Canvas *canvas, Rect area, int avoid_y, const Scene *scene)
{
    const Banner banner = {canvas, area, avoid_y, scene};
    const WireActor *own = mirror_player(scene->mirror, scene->own_id);
    switch (scene->mirror->room.phase) {
    case PHASE_LOBBY:
        draw_lobby(&banner);
        break;
    case PHASE_COUNTDOWN:
        draw_countdown(&banner);
        break;
    case PHASE_PLAYING:
        if (own && own->state == WIRE_AWAY)
            draw_away(&banner);
        break;
    case PHASE_CLEARED:
        draw_cleared(&banner);
        break;
    case PHASE_PAUSED:
        draw_pause(&banner);
        break;
    case PHASE_OVER:
        draw_results(&banner);
        break;
    }
}
