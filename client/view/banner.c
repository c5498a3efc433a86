#include "client/view/banner.h"

#include "common/base/numbers.h"

enum { BANNER_COLUMNS = 37, SHORT_BANNER_COLUMNS = 23, RESULTS_COLUMNS = 53 };

typedef struct {
    Canvas *canvas;
    Rect area;
    int avoid_y;
    const Scene *scene;
} Banner;

/* In the upper half of the area, unless the player is there. */
static Pen open_banner(const Banner *banner, const char *title, int ink, int columns, int rows)
{
    Rect half = banner->area;
    half.height = max_int(half.height * 2 / 5, min_int(rows + 2, half.height));
    if (banner->avoid_y <= half.y + half.height)
        half.y += banner->area.height - half.height;
    return pen_in_box(banner->canvas, rect_centred(half, columns, rows + 2), title, ink);
}

/* Two rows. */
static void write_readiness(Pen *pen, const Scene *scene, Hint prompt)
{
    const RosterEntry *seat = mirror_seat(scene->mirror, scene->own_id);
    if (!seat)
        pen_centre(pen, style_plain(INK_TEXT), "Waiting for the players");
    else if (seat->ready)
        pen_centre(pen, style_bold(INK_GOOD), "Ready. Waiting for the others");
    else
        pen_centre_hint(pen, prompt);
    pen_down(pen, 1);
    const Mirror *mirror = scene->mirror; /* the server tells the time left only once */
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
    Pen pen = open_banner(banner, "LOBBY", INK_PLAYER, BANNER_COLUMNS, 2);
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

static void write_results_table(Pen *pen, const Scene *scene)
{
    const Snapshot *room = &scene->mirror->room;
    pen_right(pen, style_plain(INK_FAINT), "%6s%7s%8s%8s", "Dots", "Ghosts", "Revives", "Points");
    for (int i = 0; i < room->roster_count; i++) {
        const RosterEntry *seat = &room->roster[i];
        pen_down(pen, 1);
        scene_write_player(scene, pen, seat->id, pen->area.width - 33);
        pen_right(pen, style_plain(INK_BRIGHT), "%6d%7d%8d%8d", seat->dots, seat->ghosts,
                  seat->revives, seat->score);
    }
    pen_down(pen, 2);
}

static void draw_results(const Banner *banner)
{
    const Snapshot *room = &banner->scene->mirror->room;
    Rect area = banner->area;
    area.width = max_int(area.width, RESULTS_COLUMNS); /* over the panel, if it must be */
    Rect box = rect_centred(area, RESULTS_COLUMNS, room->roster_count + 10);
    Pen pen = pen_in_box(banner->canvas, box, "GAME OVER", INK_ALERT);
    pen_down(&pen, 1);
    pen_centre(&pen, style_bold(INK_BRIGHT), "%d points, on level %d", room->state.score,
               room->level);
    pen_down(&pen, 1);
    if (room->rank == 1 && room->state.score > 0)
        pen_centre(&pen, style_bold(INK_PLAYER), "A new high score!");
    else if (room->rank > 1)
        pen_centre(&pen, style_plain(INK_TEXT), "Number %d in the high scores", room->rank);
    pen_down(&pen, 2);
    write_results_table(&pen, banner->scene);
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
