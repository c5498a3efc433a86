#include "client/view/banner.h"

#include "client/view/journey_map.h"
#include "client/view/prose.h"
#include "client/view/readiness.h"
#include "client/view/results.h"
#include "common/base/numbers.h"

enum {
    BANNER_COLUMNS = 37,
    SHORT_BANNER_COLUMNS = 23,
    STORY_COLUMNS = 48,
    FRAME_ROWS = 2,
    FRAME_COLUMNS = 4,
};

typedef struct {
    Canvas *canvas;
    Rect area;
    int avoid_y;
    Point larger_at;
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

/* In the lower edge of the box that the pen is in. */
static void write_size_hint(const Banner *banner, Pen pen)
{
    pen.area.height++;
    pen_down(&pen, pen_rows_left(&pen) - 1);
    if (banner->larger_at.x > 0)
        pen_centre(&pen, style_plain(INK_FAINT), " Larger figures at %dx%d ", banner->larger_at.x,
                   banner->larger_at.y);
}

/* What a stage teaches, or else what the mode is. */
typedef struct {
    int stage; /* or 0 */
    const char *sentence;
} Story;

static Story story_of_stage(int stage)
{
    return (Story){stage, journey_stage(stage)->lesson};
}

static Story story_of(const Mirror *mirror)
{
    return mirror_stage(mirror) ? story_of_stage(mirror->room.level)
                                : (Story){0, modes[mirror->room.mode].summary};
}

static int count_story_rows(const Banner *banner, Story story)
{
    return (story.stage > 0) +
           pen_count_rows(story.sentence,
                          min_int(STORY_COLUMNS, banner->area.width) - FRAME_COLUMNS);
}

static void write_story(Pen *pen, Story story)
{
    if (story.stage > 0) {
        pen_centre(pen, style_bold(INK_PLAYER), "Stage %d: %s", story.stage,
                   journey_stage(story.stage)->name);
        pen_down(pen, 1);
    }
    prose_write_centred(pen, style_bold(INK_BRIGHT), story.sentence);
}

static void draw_lobby(const Banner *banner)
{
    const Scene *scene = banner->scene;
    const Snapshot *room = &scene->mirror->room;
    /* Classic needs no introduction, and leaves more of the maze in sight. */
    int rows = modes[room->mode].teamwork ? count_story_rows(banner, story_of(scene->mirror)) : 0;
    Pen pen = open_banner(banner, "LOBBY", INK_PLAYER, rows ? STORY_COLUMNS : BANNER_COLUMNS,
                          rows + readiness_rows(scene));
    write_size_hint(banner, pen);
    if (rows)
        write_story(&pen, story_of(scene->mirror));
    readiness_write(&pen, scene,
                    hint_make(KEYS_LOBBY, "Press {key} when you are ready", ACTION_READY));
    if (room->state.timer_ticks > 0 || scene->own_id == NOBODY)
        return;
    bool alone = room->roster_count == 1 && mirror_is_leader(scene->mirror);
    pen_centre_hint(&pen, alone ? hint_make(KEYS_LOBBY, "{key} adds a bot, {key} explains",
                                            ACTION_BOTS, ACTION_HELP)
                                : hint_make(KEYS_LOBBY, "{key} explains the game", ACTION_HELP));
}

/* After a pause, the story would hide ghosts that are about to move. */
static bool is_stage_beginning(const Scene *scene)
{
    const JourneyStage *stage = mirror_stage(scene->mirror);
    return stage && scene->mirror->room.state.team.par_ticks >=
                        stage->par_seconds * scene->mirror->welcome.tick_hz;
}

static void draw_countdown(const Banner *banner)
{
    const Mirror *mirror = banner->scene->mirror;
    int rows = is_stage_beginning(banner->scene) ? count_story_rows(banner, story_of(mirror)) : 0;
    Pen pen =
        open_banner(banner, "", INK_PLAYER, rows ? STORY_COLUMNS : SHORT_BANNER_COLUMNS, rows + 1);
    if (rows)
        write_story(&pen, story_of(mirror));
    pen_centre(&pen, style_bold(INK_PLAYER), "GET READY!  %d",
               max_int(scene_seconds(banner->scene, mirror->room.state.timer_ticks), 1));
}

/* It tells of the next stage already, since the countdown alone is too short to read that. */
static void draw_cleared(const Banner *banner)
{
    const Mirror *mirror = banner->scene->mirror;
    int level = mirror->room.level;
    bool staged = mirror_stage(mirror) != NULL;
    bool wins_world = mirror_has_won_world(mirror);
    bool goes_on = staged && level < JOURNEY_STAGES;
    int story_rows = goes_on ? 1 + count_story_rows(banner, story_of_stage(level + 1)) : 0;
    Pen pen = open_banner(banner, "", INK_GOOD, staged ? STORY_COLUMNS : SHORT_BANNER_COLUMNS,
                          1 + staged + wins_world + story_rows);
    pen_centre(&pen,
               scene_blink(banner->scene) ? style_on(INK_DARK, INK_GOOD) : style_bold(INK_GOOD),
               " %s %d CLEARED ", staged ? "STAGE" : "LEVEL", level);
    pen_down(&pen, 1);
    if (staged)
        journey_map_write_awards(&pen, mirror->room.stars);
    pen_down(&pen, 1);
    if (wins_world)
        pen_centre(&pen, style_bold(INK_PLAYER), "%s is won!",
                   journey_worlds[(level - 1) / STAGES_PER_WORLD]);
    pen_down(&pen, wins_world + 1);
    if (goes_on)
        write_story(&pen, story_of_stage(level + 1));
}

static void draw_pause(const Banner *banner)
{
    const Scene *scene = banner->scene;
    int paused_by = scene->mirror->room.paused_by;
    Pen pen = open_banner(banner, "PAUSED", INK_KEY, BANNER_COLUMNS, 2);
    write_size_hint(banner, pen);
    if (paused_by == NOBODY)
        pen_centre(&pen, style_bold(INK_BRIGHT), "Everybody is away");
    else
        pen_centre(&pen, style_bold(scene_player_ink(paused_by)), "by %s",
                   mirror_name(scene->mirror, paused_by));
    pen_down(&pen, 1);
    if (scene->own_id != NOBODY)
        pen_centre_hint(&pen, paused_by == NOBODY
                                  ? (Hint){ANY_KEY " plays on"}
                                  : hint_make(KEYS_PLAY, "{key} plays on", ACTION_PAUSE));
}

static bool is_keyboard_away(const Scene *scene)
{
    const WireState *state = &scene->mirror->room.state;
    for (int i = 0; i < state->player_count; i++)
        if (mirror_is_own(scene->mirror, state->players[i].id) &&
            state->players[i].state != WIRE_AWAY)
            return false;
    return mirror_player(scene->mirror, scene->own_id) != NULL;
}

static void draw_away(const Banner *banner)
{
    Pen pen = open_banner(banner, "AWAY", INK_KEY, BANNER_COLUMNS, 1);
    pen_centre_hint(&pen, (Hint){ANY_KEY " brings you back"});
}

void banner_draw(Canvas *canvas, Rect area, int avoid_y, Point larger_at, const Scene *scene)
{
    const Banner banner = {canvas, area, avoid_y, larger_at, scene};
    switch (scene->mirror->room.phase) {
    case PHASE_LOBBY:
        draw_lobby(&banner);
        break;
    case PHASE_COUNTDOWN:
        draw_countdown(&banner);
        break;
    case PHASE_PLAYING:
        if (is_keyboard_away(scene))
            draw_away(&banner);
        break;
    case PHASE_CLEARED:
        draw_cleared(&banner);
        break;
    case PHASE_PAUSED:
        draw_pause(&banner);
        break;
    case PHASE_OVER:
        results_draw(canvas, area, scene);
        break;
    }
}
