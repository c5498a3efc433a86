#include "client/view/hud/hud.h"

#include <stdlib.h>

#include "common/base/numbers.h"

enum { BANNER_COLUMNS = 37, SHORT_BANNER_COLUMNS = 23, STORY_COLUMNS = 48 };

/* What it costs to hide a thing, beside 1 for each cell that a box strays from its usual place. */
enum {
    HUNTER_COST = 1000000,
    PLAYER_COST = 100000,
    BOSS_COST = 10000,
    GATE_COST = 1000,
    HARMLESS_GHOST_COST = 100
};
enum { MAX_OBSTACLES = MAX_ACTORS + 64 };

typedef struct {
    int count;
    struct {
        Rect cells;
        int cost;
    } list[MAX_OBSTACLES];
} Obstacles;

static void add_obstacle(Obstacles *obstacles, Rect cells, int cost)
{
    if (obstacles->count == MAX_OBSTACLES)
        return;
    obstacles->list[obstacles->count].cells = cells;
    obstacles->list[obstacles->count++].cost = cost;
}

static Rect cells_of_actor(Projection projection, const WireActor *actor)
{
    return place_figure_cells((Place){projection, {actor->x, actor->y}});
}

/* A box would jump about if it made way for what moves. In play there is one only while the player
 * is away, and so out of danger. */
static void add_actors(Obstacles *obstacles, Projection projection, const Scene *scene)
{
    const WireState *state = &scene->room->snapshot.state;
    bool moving = scene->room->snapshot.phase == PHASE_PLAYING;
    for (int i = 0; !moving && i < state->ghost_count; i++)
        add_obstacle(obstacles, cells_of_actor(projection, &state->ghosts[i]),
                     wire_ghost_is_hunter(&state->ghosts[i])       ? HUNTER_COST
                     : ghost_state_is_boss(state->ghosts[i].state) ? BOSS_COST
                                                                   : HARMLESS_GHOST_COST);
    for (int i = 0; i < state->player_count; i++)
        if (!moving || room_state_is_own(scene->room, state->players[i].id))
            add_obstacle(obstacles, cells_of_actor(projection, &state->players[i]), PLAYER_COST);
}

static void add_gates(Obstacles *obstacles, const Viewport *viewport, const Grid *maze)
{
    Rect tiles = projection_tiles(viewport->projection, viewport->window, maze);
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            if (!tile_is_gate_or_plate(grid_at(maze, tile)))
                continue;
            Point cell = place_cell(place_of_tile(viewport->projection, tile));
            add_obstacle(obstacles, (Rect){cell.x - 1, cell.y, 3, 1}, GATE_COST);
        }
    }
}

static int cost_of_hiding(const Obstacles *obstacles, Rect box)
{
    int cost = 0;
    for (int i = 0; i < obstacles->count; i++)
        if (rects_meet(obstacles->list[i].cells, box))
            cost += obstacles->list[i].cost;
    return cost;
}

/* Finds the place in `area` at which a box hides the least that matters. It spares first the ghosts
 * that can catch, then the players, a boss, and then gates and plates. Among equal places it keeps
 * near the middle of the top. */
static Rect find_place(const Viewport *viewport, const Scene *scene, Rect area, int columns,
                       int rows)
{
    Obstacles obstacles = {0};
    add_actors(&obstacles, viewport->projection, scene);
    add_gates(&obstacles, viewport, &scene->room->snapshot.maze);
    Rect top = {area.x, area.y, area.width,
                min_int(max_int(area.height * 2 / 5, rows), area.height)};
    const Rect usual = rect_centred(top, columns, rows);
    Rect best = usual, box = usual;
    int least = cost_of_hiding(&obstacles, usual);
    for (box.y = area.y; box.y + box.height <= area.y + area.height; box.y++) {
        for (box.x = area.x; box.x + box.width <= area.x + area.width; box.x++) {
            int cost = abs(box.x - usual.x) + abs(box.y - usual.y);
            if (cost < least && (cost += cost_of_hiding(&obstacles, box)) < least) {
                best = box;
                least = cost;
            }
        }
    }
    return best;
}

typedef struct {
    Canvas *canvas;
    Rect area;
    const Viewport *viewport;
    const Scene *scene;
} Banner;

static Pen open_banner(const Banner *banner, const char *title, int ink, int columns, int rows)
{
    Rect box =
        find_place(banner->viewport, banner->scene, banner->area, columns, rows + FRAME_ROWS);
    return pen_in_box(banner->canvas, box, title, ink);
}

static void write_size_hint(const Banner *banner, const Pen *pen)
{
    Pen edge = pen_on_lower_edge(pen);
    Point size = banner->viewport->larger_at;
    if (size.x > 0)
        pen_centre(&edge, style_plain(INK_FAINT), " Larger figures at %dx%d ", size.x, size.y);
}

static Phrase title_of_stage(const RoomState *room)
{
    return phrase_format("Stage %d: %s", room->snapshot.level, room_state_stage(room)->name);
}

static int count_story_rows(const Banner *banner, const char *story)
{
    return pen_count_rows(story, min_int(STORY_COLUMNS, banner->area.width) - FRAME_COLUMNS);
}

/* Tells the story, which may be empty, and leaves `rows` under it. Without one it has `columns`. */
static Pen open_story(const Banner *banner, Phrase title, const char *story, int columns, int rows)
{
    Pen pen = open_banner(banner, title.text, INK_PLAYER, story[0] ? STORY_COLUMNS : columns,
                          count_story_rows(banner, story) + rows);
    pen_wrap_centred(&pen, style_bold(INK_BRIGHT), story);
    return pen;
}

static Pen open_twist(const Banner *banner, int rows)
{
    const RoomState *room = banner->scene->room;
    const Snapshot *snapshot = &room->snapshot;
    Pen pen = open_story(
        banner, phrase_format("Daily %s: %s", snapshot->maze_name, snapshot->twist),
        snapshot->twist_text, STORY_COLUMNS, 1 + (streak_length(&room->streak) > 0) + rows);
    medals_write(&pen, snapshot);
    medals_write_streak(&pen, &room->streak);
    return pen;
}

static void draw_lobby(const Banner *banner)
{
    const Scene *scene = banner->scene;
    const Snapshot *snapshot = &scene->room->snapshot;
    const StagePlan *stage = room_state_stage(scene->room);
    const Mode *mode = &modes[snapshot->mode];
    /* Classic needs no introduction, and leaves more of the maze in sight. */
    const char *story = stage ? stage->lesson : mode->teamwork ? mode->summary : "";
    Pen pen = snapshot->twist[0]
                  ? open_twist(banner, readiness_rows(scene))
                  : open_story(banner, stage ? title_of_stage(scene->room) : (Phrase){"LOBBY"},
                               story, BANNER_COLUMNS, readiness_rows(scene));
    write_size_hint(banner, &pen);
    readiness_write(&pen, scene,
                    hint_make(KEYS_LOBBY, "Press {key} when you are ready", ACTION_READY));
    if (snapshot->state.timer_ticks > 0 || scene->own_id == NOBODY)
        return;
    bool alone = snapshot->roster_count == 1 && room_state_is_leader(scene->room);
    pen_centre_hint(&pen, alone ? hint_make(KEYS_LOBBY, "{key} adds a bot, {key} explains",
                                            ACTION_BOTS, ACTION_HELP)
                                : hint_make(KEYS_LOBBY, "{key} explains the game", ACTION_HELP));
}

/* A stage's lesson is told only as the stage begins, and not again after a pause or a lost life. */
static void draw_countdown(const Banner *banner)
{
    const RoomState *room = banner->scene->room;
    const StagePlan *stage = room_state_stage(room);
    bool begins =
        stage && room->snapshot.state.team.par_ticks >= stage->par_seconds * room->welcome.tick_hz;
    Pen pen = open_story(banner, begins ? title_of_stage(room) : (Phrase){""},
                         begins ? stage->lesson : "", SHORT_BANNER_COLUMNS, 1);
    pen_centre(&pen, style_bold(INK_PLAYER), "GET READY!  %d",
               max_int(scene_seconds(banner->scene, room->snapshot.state.timer_ticks), 1));
}

/* A stage of the journey has a card instead. */
static void draw_cleared(const Banner *banner)
{
    const RoomState *room = banner->scene->room;
    if (room_state_stage(room))
        return;
    Pen pen = open_banner(banner, "", INK_GOOD, SHORT_BANNER_COLUMNS, 1);
    pen_centre(&pen,
               scene_blink(banner->scene) ? style_on(INK_DARK, INK_GOOD) : style_bold(INK_GOOD),
               " LEVEL %d CLEARED ", room->snapshot.level);
}

static void draw_pause(const Banner *banner)
{
    const Scene *scene = banner->scene;
    int paused_by = scene->room->snapshot.paused_by;
    Pen pen = open_banner(banner, "PAUSED", INK_KEY, BANNER_COLUMNS, 2);
    write_size_hint(banner, &pen);
    if (paused_by == NOBODY)
        pen_centre(&pen, style_bold(INK_BRIGHT), "Everybody is away");
    else
        pen_centre(&pen, style_bold(scene_player_ink(paused_by)), "by %s",
                   room_state_name(scene->room, paused_by));
    pen_down(&pen, 1);
    if (scene->own_id != NOBODY)
        pen_centre_hint(&pen, paused_by == NOBODY
                                  ? (Hint){ANY_KEY " plays on"}
                                  : hint_make(KEYS_PLAY, "{key} plays on", ACTION_PAUSE));
}

static bool is_keyboard_away(const Scene *scene)
{
    const WireState *state = &scene->room->snapshot.state;
    for (int i = 0; i < state->player_count; i++)
        if (room_state_is_own(scene->room, state->players[i].id) &&
            state->players[i].state != WIRE_AWAY)
            return false;
    return room_state_player(scene->room, scene->own_id) != NULL;
}

static void draw_away(const Banner *banner)
{
    Pen pen = open_banner(banner, "AWAY", INK_KEY, BANNER_COLUMNS, 1);
    pen_centre_hint(&pen, (Hint){ANY_KEY " brings you back"});
}

void banner_draw(Canvas *canvas, Rect area, const Viewport *viewport, const Scene *scene)
{
    const Banner banner = {canvas, area, viewport, scene};
    switch (scene->room->snapshot.phase) {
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
