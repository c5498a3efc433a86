#include "client/view/arena/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { TAG_SIZE = 32, SHORT_NAME_SIZE = 9 + 1, TAG_COLUMNS = 18 };

typedef struct {
    Canvas *canvas;
    const Viewport *viewport;
    const Scene *scene;
    const Snapshot *snapshot;
    MazePose maze;
} Arena;

static Place place_of_actor(const Arena *arena, const WireActor *actor)
{
    return (Place){arena->viewport->projection, {actor->x, actor->y}};
}

static Place tile_place(const Arena *arena, Point tile)
{
    return place_of_tile(arena->viewport->projection, tile);
}

/* A label is centred on `at`, and then moved as far as it takes to be in the window. */
static Rect label_cells(const Arena *arena, Point at, const char *text)
{
    Rect window = arena->viewport->window;
    int columns = min_int(text_columns(text), TAG_COLUMNS);
    return (Rect){clamp_int(at.x - columns / 2, window.x, window.x + window.width - columns),
                  clamp_int(at.y, window.y, window.y + window.height - 1), columns, 1};
}

static void draw_label(const Arena *arena, Point at, const char *text, Style style)
{
    Rect cells = label_cells(arena, at, text);
    Pen pen = pen_in(arena->canvas, cells);
    pen_fit(&pen, style, text, cells.width);
}

/* In ASCII, and in small cells without colour, a figure keeps to its row. */
static Rect figure_cells(const Arena *arena, Place place)
{
    const Canvas *canvas = arena->canvas;
    Point at = place_cell(place);
    bool one_row = !canvas_has_images(canvas) && place.projection.pitch == TEXT_PITCH &&
                   (!canvas->coloured || canvas->max_scale == TEXT_SCALE);
    return one_row ? (Rect){at.x - 1, at.y, 3, 1} : place_figure_cells(place);
}

/* Just above the figure at `place`, or below it where the window has no room above. */
static Point tag_point(const Arena *arena, Place place)
{
    Rect figure = figure_cells(arena, place);
    return (Point){place_cell(place).x,
                   figure.y > arena->viewport->window.y ? figure.y - 1 : figure.y + figure.height};
}

static void draw_tag(const Arena *arena, Place place, const char *text, Style style)
{
    if (rect_contains(arena->viewport->window, place_cell(place)))
        draw_label(arena, tag_point(arena, place), text, style);
}

static void draw_path(const Arena *arena, const GhostPlan *plan, int ink)
{
    for (int i = 0; i + 1 < plan->path_length; i++) {
        Direction dir = DIR_UP;
        while (dir < DIR_LEFT &&
               !point_equal(grid_neighbour(&arena->snapshot->maze, plan->path[i], dir),
                            plan->path[i + 1]))
            dir++;
        canvas_prop(arena->canvas, tile_place(arena, plan->path[i]),
                    (PropPose){.kind = PROP_PATH_STEP, .dir = dir, .ink = ink});
    }
}

static void draw_plans(const Arena *arena)
{
    const PlanList *list = &arena->scene->room->plans;
    for (int i = 0; i < list->count; i++) {
        const GhostPlan *plan = &list->plans[i];
        int ink = INK_GHOST + (int)character_of_ghost(plan->id);
        if (plan->path_length == 0)
            continue;
        draw_path(arena, plan, ink);
        Point at = place_cell(tile_place(arena, plan->target));
        canvas_text(arena->canvas, (Point){at.x - 1, at.y}, "[+]", style_bold(ink));
    }
    for (int i = 0; i < arena->snapshot->state.ghost_count; i++) {
        const WireActor *ghost = &arena->snapshot->state.ghosts[i];
        if (ghost->state != GHOST_IN_BOX && !ghost_state_is_boss(ghost->state))
            draw_tag(arena, place_of_actor(arena, ghost), ghost_state_words[ghost->state],
                     style_plain(INK_GHOST + (int)character_of_ghost(ghost->id)));
    }
}

static bool label_hides(const Arena *arena, Rect label, const WireActor *actor)
{
    return rects_meet(label, figure_cells(arena, place_of_actor(arena, actor)));
}

static bool label_hides_hunter(const Arena *arena, Rect label)
{
    const WireState *state = &arena->snapshot->state;
    for (int i = 0; i < state->ghost_count; i++)
        if (wire_ghost_is_hunter(&state->ghosts[i]) && label_hides(arena, label, &state->ghosts[i]))
            return true;
    return false;
}

/* Whether a label would hide any part of a ghost that can catch, or of a player. */
static bool label_hides_figure(const Arena *arena, Rect label)
{
    const WireState *state = &arena->snapshot->state;
    for (int i = 0; i < state->player_count; i++)
        if (label_hides(arena, label, &state->players[i]))
            return true;
    return label_hides_hunter(arena, label);
}

/* The cells of the points that are on the screen. */
typedef struct {
    Rect labels[KEPT_POPUPS];
    int count;
} Taken;

/* Two numbers that touch would read as one. */
static bool touches_taken(const Taken *taken, Rect label)
{
    for (int i = 0; i < taken->count; i++)
        if (rects_meet(taken->labels[i], (Rect){label.x - 1, label.y, label.width + 2, 1}))
            return true;
    return false;
}

/* Points lie over every figure, so they step aside for those that must stay in sight. */
static void draw_points(const Arena *arena, Taken *taken, Place place, const char *text,
                        Style style)
{
    static const int steps[] = {0, -1, 1, -2, 2, -3, 3, 4, 5};
    Rect window = arena->viewport->window;
    if (!text[0] || !rect_contains(window, place_cell(place)))
        return;
    Point wanted = tag_point(arena, place);
    for (int i = 0; i < 3 * COUNT_OF(steps); i++) {
        int aside = steps[i / COUNT_OF(steps)] * text_columns(text);
        Point at = {clamp_int(wanted.x + aside, window.x, window.x + window.width - 1),
                    wanted.y + steps[i % COUNT_OF(steps)]};
        Rect label = label_cells(arena, at, text);
        if (rect_contains(window, at) && !label_hides_figure(arena, label) &&
            !touches_taken(taken, label)) {
            taken->labels[taken->count++] = label;
            draw_label(arena, at, text, style);
            return;
        }
    }
}

static void draw_popups(const Arena *arena)
{
    Taken taken = {0};
    for (int i = KEPT_POPUPS - 1; i >= 0; i--) {
        const Popup *popup = &arena->scene->room->popups[i];
        if (!canvas_before(arena->canvas, popup->until_ms))
            continue;
        const char *word = event_facts[popup->event.kind].popup;
        char text[TAG_SIZE];
        if (popup->event.points > 0)
            snprintf(text, sizeof text, "%s%s+%d", word, word[0] ? " " : "", popup->event.points);
        else
            TEXT_COPY(text, word);
        draw_points(arena, &taken, tile_place(arena, popup->event.tile), text,
                    style_bold(popup->event.kind == EVENT_GHOST ? INK_KEY : INK_BRIGHT));
    }
}

/* The text of the tag over a player, which may be empty. */
static void compose_tag(const Arena *arena, const WireActor *player, char text[TAG_SIZE])
{
    const Scene *scene = arena->scene;
    const ActiveCallout *callout = &scene->room->callouts[player->id];
    Phase phase = arena->snapshot->phase;
    bool waiting = phase == PHASE_LOBBY || phase == PHASE_COUNTDOWN || phase == PHASE_PAUSED;
    const WireTeam *team = &arena->snapshot->state.team;
    const char *mark = bosses[team->boss.kind].mark;
    text[0] = '\0';
    if (team->crown.present && team->crown.carrier == player->id && phase == PHASE_PLAYING)
        snprintf(text, TAG_SIZE, " \\W/ crown %d ", scene_seconds(scene, team->crown.carry_ticks));
    else if (canvas_before(arena->canvas, callout->until_ms))
        snprintf(text, TAG_SIZE, " %.*s ", TAG_SIZE - 3, callout->text);
    else if (phase == PHASE_CLEARED || phase == PHASE_OVER)
        return;
    else if (player->state == WIRE_DOWN && player->down_ticks > 0)
        snprintf(text, TAG_SIZE, " down %d ", scene_seconds(scene, player->down_ticks));
    else if (player->state == WIRE_DOWN)
        snprintf(text, TAG_SIZE, " down ");
    else if (scene->own_id != NOBODY && room_state_is_own(scene->room, player->id) &&
             (waiting || player->state == WIRE_SAFE))
        snprintf(text, TAG_SIZE, " %.24s ",
                 room_state_is_shared(scene->room) ? scene_steering_keys(scene, player->id).text
                                                   : "YOU");
    else if (mark[0] && team->boss.mark == player->id)
        snprintf(text, TAG_SIZE, " %s%s ", player->id == scene->own_id ? "you: " : "", mark);
}

/* A tag goes over its player, or else below or aside, where it meets no figure. Two at one keyboard
 * start side by side, so the second's goes below. */
static Point place_player_tag(const Arena *arena, const WireActor *player, const char *tag)
{
    Place place = place_of_actor(arena, player);
    Rect figure = figure_cells(arena, place);
    Point over = tag_point(arena, place);
    int aside = text_columns(tag) / 2 + figure.width;
    const Point spots[] = {over,
                           {over.x, figure.y + figure.height},
                           {over.x + aside, over.y},
                           {over.x - aside, over.y}};
    for (int i = arena->scene->room->shares_keyboard[player->id]; i < COUNT_OF(spots); i++)
        if (rect_contains(arena->viewport->window, spots[i]) &&
            !label_hides_figure(arena, label_cells(arena, spots[i], tag)))
            return spots[i];
    return over;
}

/* A teammate who is out of sight gets a pointer at the window's edge. */
static void draw_player_tag(const Arena *arena, const WireActor *player)
{
    Rect window = arena->viewport->window;
    Point at = place_cell(place_of_actor(arena, player));
    Style style = style_on(INK_DARK, scene_player_ink(player->id));
    char tag[TAG_SIZE];
    compose_tag(arena, player, tag);
    Rect with_tunnels = {window.x - 1, window.y, window.width + 2, window.height + 1};
    if (rect_contains(with_tunnels, at) || !arena->viewport->scrolls) {
        if (rect_contains(window, at))
            draw_label(arena, place_player_tag(arena, player, tag), tag, style);
        return;
    }
    const char *arrow = at.y < window.y                   ? "▲"
                        : at.y > window.y + window.height ? "▼"
                        : at.x < window.x                 ? "◄"
                                                          : "►";
    char name[SHORT_NAME_SIZE];
    TEXT_COPY(name, room_state_name(arena->scene->room, player->id));
    name[strcspn(name, " ")] = '\0';
    char text[2 * TAG_SIZE];
    snprintf(text, sizeof text, "%s%d%s%s", arrow, player->id + 1, tag[0] ? "" : " ",
             tag[0] ? tag : name);
    draw_label(arena, at, text, style);
}

/* An actor in a tunnel's mouth shows at both ends. Returns how many places it has. */
static int places_of_actor(const Arena *arena, const WireActor *actor, Place places[2])
{
    const Grid *maze = &arena->snapshot->maze;
    int unit = arena->viewport->projection.unit;
    places[0] = places[1] = place_of_actor(arena, actor);
    if (actor->x > (maze->width - 1) * unit)
        places[1].position.x -= maze->width * unit;
    if (actor->y > (maze->height - 1) * unit)
        places[1].position.y -= maze->height * unit;
    return point_equal(places[0].position, places[1].position) ? 1 : 2;
}

static void draw_player(const Arena *arena, const WireActor *player)
{
    Place places[2];
    int count = places_of_actor(arena, player, places);
    char tag[TAG_SIZE];
    compose_tag(arena, player, tag);
    PlayerPose pose = scene_player_pose(arena->scene, player);
    pose.marked = room_state_is_own(arena->scene->room, player->id) &&
                  arena->snapshot->state.player_count > 1 && !tag[0] &&
                  !label_hides_hunter(arena, label_cells(arena, tag_point(arena, places[0]), "▼"));
    for (int i = 0; i < count; i++)
        canvas_player(arena->canvas, places[i], pose);
}

static void draw_ghost(const Arena *arena, const WireActor *ghost)
{
    Place places[2];
    int count = places_of_actor(arena, ghost, places);
    bool is_lit = pose_is_lit(&arena->maze, room_state_tile_of(arena->scene->room, ghost));
    for (int i = 0; i < count; i++) {
        if (ghost_state_is_boss(ghost->state))
            fight_draw_part(arena->canvas, places[i], arena->scene, ghost);
        else if (is_lit)
            canvas_ghost(arena->canvas, places[i], scene_ghost_pose(arena->scene, ghost));
        else if (ghost->state == GHOST_CHASE)
            canvas_prop(arena->canvas, places[i], (PropPose){.kind = PROP_GLINT, .ink = INK_ALERT});
    }
}

/* Over its hat, or under its hem where the window has no room above. */
static void draw_boss_tag(const Arena *arena, const WireActor *ghost)
{
    const Boss *boss = &bosses[arena->snapshot->state.team.boss.kind];
    Place place = place_of_actor(arena, ghost);
    Point hat = place_cell(fight_place_of_hat(place)), middle = place_cell(place);
    hat.y -= canvas_has_images(arena->canvas); /* an image reaches into the row above */
    Point at = {hat.x, hat.y > arena->viewport->window.y ? hat.y - 1 : 2 * middle.y - hat.y + 1};
    bool is_exposed = ghost->state == GHOST_EXPOSED;
    char text[TAG_SIZE];
    snprintf(text, sizeof text, " %s ",
             is_exposed                      ? boss->cue
             : arena->scene->overlay         ? ghost_state_words[ghost->state]
             : ghost->state == GHOST_WARNING ? "leave the ! tiles"
             : ghost->state == GHOST_PINNED  ? "now the other!"
                                             : boss->name);
    if (rect_contains(arena->viewport->window, middle))
        draw_label(arena, at, text, style_on(INK_DARK, is_exposed ? INK_GOOD : INK_ALERT));
}

/* Names the things that the lesson of a fight or of the crown speaks of. */
static void draw_fixture_tags(const Arena *arena)
{
    const WireState *state = &arena->snapshot->state;
    const WireCrown *crown = &state->team.crown;
    if (crown->present) {
        draw_tag(arena, tile_place(arena, crown->throne), "throne", style_bold(INK_PLAYER + 2));
        if (crown->carrier == NOBODY && !point_equal(crown->tile, crown->throne))
            draw_tag(arena, tile_place(arena, crown->tile), "crown", style_bold(INK_PLAYER));
    }
    const Grid *maze = &arena->snapshot->maze;
    for (int i = 0; state->team.boss.health > 0 && i < grid_area(maze); i++) {
        bool is_gate = maze->tiles[i] == TILE_GATE || maze->tiles[i] == TILE_OPEN_GATE;
        if (is_gate || maze->tiles[i] == TILE_PLATE)
            draw_tag(arena, tile_place(arena, grid_point(maze, i)), is_gate ? "gate" : "plate",
                     style_plain(INK_GATE));
    }
}

static void draw_boss_tags(const Arena *arena)
{
    const WireState *state = &arena->snapshot->state;
    for (const WireActor *ghost = state->ghosts; ghost < state->ghosts + state->ghost_count;
         ghost++)
        if (ghost_state_is_boss(ghost->state) && scene_shows_face(arena->scene, ghost))
            draw_boss_tag(arena, ghost);
}

static void draw_ghosts(const Arena *arena, bool deadly)
{
    for (int i = arena->snapshot->state.ghost_count - 1; i >= 0; i--) {
        const WireActor *ghost = &arena->snapshot->state.ghosts[i];
        if (wire_ghost_is_hunter(ghost) == deadly)
            draw_ghost(arena, ghost);
    }
}

static void draw_props(const Arena *arena)
{
    const WireState *state = &arena->snapshot->state;
    PropPose fruit = {.kind = PROP_FRUIT,
                      .variant = max_int(arena->snapshot->level - 1, 0) % FRUIT_KINDS};
    if (state->fruit_points > 0)
        canvas_prop(arena->canvas, tile_place(arena, state->fruit), fruit);
    if (!state->team.present)
        return;
    team_lines_draw(arena->canvas, arena->viewport, arena->scene);
    if (state->team.item != ITEM_NONE)
        canvas_prop(arena->canvas, tile_place(arena, state->team.item_tile),
                    pose_of_item(state->team.item));
}

/* From back to front. Only the player whom this screen follows may hide a ghost that can catch, and
 * no figure hides points that were just won. */
void arena_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const Arena arena = {canvas, viewport, scene, &scene->room->snapshot, scene_maze_pose(scene)};
    const WireState *state = &arena.snapshot->state;
    Rect clip = canvas_clip(canvas, viewport->window);
    canvas_maze(canvas, viewport->projection, arena.maze);
    sparks_draw(canvas, viewport, scene);
    fight_draw_floor(canvas, viewport->projection, scene);
    draw_props(&arena);
    if (scene->overlay)
        draw_plans(&arena);
    draw_fixture_tags(&arena);
    draw_ghosts(&arena, false);
    draw_boss_tags(&arena);
    for (int i = 0; i < state->player_count; i++)
        if (state->players[i].id != scene->followed_id)
            draw_player(&arena, &state->players[i]);
    for (int i = 0; i < state->player_count; i++)
        draw_player_tag(&arena, &state->players[i]);
    draw_ghosts(&arena, true);
    const WireActor *followed = room_state_player(scene->room, scene->followed_id);
    if (followed)
        draw_player(&arena, followed);
    draw_popups(&arena);
    canvas->clip = clip;
}
