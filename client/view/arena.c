#include "client/view/arena.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { TAG_SIZE = 32, SHORT_NAME_SIZE = 9 + 1, TAG_COLUMNS = 18 };

typedef struct {
    Canvas *canvas;
    const Viewport *viewport;
    const Scene *scene;
    const Snapshot *room;
} Arena;

static Place place_of_actor(const Arena *arena, const WireActor *actor)
{
    return (Place){arena->viewport->projection, {actor->x, actor->y}};
}

static Place tile_place(const Arena *arena, Point tile)
{
    return place_of_tile(arena->viewport->projection, tile);
}

/* The label is centred on `at`, and then moved as far as it takes to be in the window. */
static void draw_label(const Arena *arena, Point at, const char *text, Style style)
{
    Rect window = arena->viewport->window;
    int columns = min_int(text_columns(text), TAG_COLUMNS);
    Pen pen = pen_in(arena->canvas, window);
    pen.at = (Point){clamp_int(at.x - columns / 2, window.x, window.x + window.width - columns),
                     clamp_int(at.y, window.y, window.y + window.height - 1)};
    pen_fit(&pen, style, text, columns);
}

/* The tag goes just above what is at `place`, or below it where the window has no room above. */
static void draw_tag(const Arena *arena, Place place, const char *text, Style style)
{
    Point at = place_cell(place);
    int lift = projection_label_rows(place.projection);
    if (!rect_contains(arena->viewport->window, at))
        return;
    at.y += at.y - lift < arena->viewport->window.y ? lift : -lift;
    draw_label(arena, at, text, style);
}

static void draw_path(const Arena *arena, const GhostPlan *plan, int ink)
{
    for (int i = 0; i + 1 < plan->path_length; i++) {
        Direction dir = DIR_UP;
        while (
            dir < DIR_LEFT &&
            !point_equal(grid_neighbour(&arena->room->maze, plan->path[i], dir), plan->path[i + 1]))
            dir++;
        canvas_path_step(arena->canvas, tile_place(arena, plan->path[i]), dir, ink);
    }
}

static void draw_plans(const Arena *arena)
{
    const PlanList *list = &arena->scene->mirror->plans;
    for (int i = 0; i < list->count; i++) {
        const GhostPlan *plan = &list->plans[i];
        int ink = INK_GHOST + plan->id % GHOST_CHARACTERS;
        if (plan->path_length == 0)
            continue;
        draw_path(arena, plan, ink);
        Point at = place_cell(tile_place(arena, plan->target));
        canvas_text(arena->canvas, (Point){at.x - 1, at.y}, "[+]", style_bold(ink));
    }
    for (int i = 0; i < arena->room->state.ghost_count; i++) {
        const WireActor *ghost = &arena->room->state.ghosts[i];
        if (ghost->state != WIRE_IN_BOX)
            draw_tag(arena, place_of_actor(arena, ghost), wire_ghost_state_names[ghost->state],
                     style_plain(INK_GHOST + ghost->id % GHOST_CHARACTERS));
    }
}

static void draw_popups(const Arena *arena)
{
    for (int i = KEPT_POPUPS - 1; i >= 0; i--) {
        const Popup *popup = &arena->scene->mirror->popups[i];
        if (!canvas_before(arena->canvas, popup->until_ms))
            continue;
        char text[TAG_SIZE] = "saved!";
        if (popup->event.kind != WIRE_EVENT_REVIVE)
            snprintf(text, sizeof text, "+%d", popup->event.points);
        draw_tag(arena, tile_place(arena, popup->event.tile), text,
                 style_bold(popup->event.kind == WIRE_EVENT_GHOST ? INK_KEY : INK_BRIGHT));
    }
}

/* What a player has to tell the others, or "". */
static void compose_news(const Arena *arena, const WireActor *player, char text[TAG_SIZE])
{
    const Scene *scene = arena->scene;
    const Shout *shout = &scene->mirror->shouts[player->id];
    Phase phase = arena->room->phase;
    bool waiting = phase == PHASE_LOBBY || phase == PHASE_COUNTDOWN || phase == PHASE_PAUSED;
    text[0] = '\0';
    if (canvas_before(arena->canvas, shout->until_ms))
        snprintf(text, TAG_SIZE, " %s ", callout_phrases[shout->kind]);
    else if (player->state == WIRE_DOWN && player->down_ticks > 0)
        snprintf(text, TAG_SIZE, " down %d ", scene_seconds(scene, player->down_ticks));
    else if (player->state == WIRE_DOWN && phase != PHASE_OVER)
        snprintf(text, TAG_SIZE, " down ");
    else if (player->id == scene->own_id && (waiting || player->state == WIRE_SAFE))
        snprintf(text, TAG_SIZE, " YOU ");
}

/* A teammate who is out of sight gets a pointer at the window's edge. */
static void draw_player_tag(const Arena *arena, const WireActor *player)
{
    Rect window = arena->viewport->window;
    Point at = place_cell(place_of_actor(arena, player));
    Style style = style_on(INK_DARK, scene_player_ink(arena->scene, player->id));
    char news[TAG_SIZE];
    compose_news(arena, player, news);
    Rect with_tunnels = {window.x - 1, window.y, window.width + 2, window.height + 1};
    if (rect_contains(with_tunnels, at) || !arena->viewport->scrolls) {
        draw_tag(arena, place_of_actor(arena, player), news, style);
        return;
    }
    const char *arrow = at.y < window.y                   ? "▲"
                        : at.y > window.y + window.height ? "▼"
                        : at.x < window.x                 ? "◄"
                                                          : "►";
    char name[SHORT_NAME_SIZE];
    TEXT_COPY(name, mirror_name(arena->scene->mirror, player->id));
    name[strcspn(name, " ")] = '\0';
    char text[2 * TAG_SIZE];
    snprintf(text, sizeof text, "%s%d%s%s", arrow, player->id + 1, news[0] ? "" : " ",
             news[0] ? news : name);
    draw_label(arena, at, text, style);
}

/* An actor in a tunnel's mouth shows at both ends. Returns how many places it has. */
static int places_of_actor(const Arena *arena, const WireActor *actor, Place places[2])
{
    const Grid *maze = &arena->room->maze;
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
    for (int i = 0; i < count; i++)
        canvas_player(arena->canvas, places[i], scene_player_pose(arena->scene, player));
}

static void draw_ghost(const Arena *arena, const WireActor *ghost)
{
    Place places[2];
    int count = places_of_actor(arena, ghost, places);
    for (int i = 0; i < count; i++)
        canvas_ghost(arena->canvas, places[i], scene_ghost_pose(arena->scene, ghost));
}

static void draw_ghosts(const Arena *arena, bool deadly)
{
    for (int i = arena->room->state.ghost_count - 1; i >= 0; i--) {
        const WireActor *ghost = &arena->room->state.ghosts[i];
        if ((ghost->state == WIRE_WANDER || ghost->state == WIRE_CHASE) == deadly)
            draw_ghost(arena, ghost);
    }
}

/* From back to front. Only the player whom this screen follows may hide a ghost that can catch. */
void arena_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const Arena arena = {canvas, viewport, scene, &scene->mirror->room};
    const WireState *state = &arena.room->state;
    Rect clip = canvas_clip(canvas, viewport->window);
    canvas_maze(canvas, viewport->projection, scene_maze_pose(scene));
    if (state->fruit_points > 0)
        canvas_fruit(canvas, tile_place(&arena, state->fruit));
    if (scene->overlay)
        draw_plans(&arena);
    draw_ghosts(&arena, false);
    for (int i = 0; i < state->player_count; i++)
        if (state->players[i].id != scene->followed_id)
            draw_player(&arena, &state->players[i]);
    draw_popups(&arena);
    for (int i = 0; i < state->player_count; i++)
        draw_player_tag(&arena, &state->players[i]);
    draw_ghosts(&arena, true);
    const WireActor *followed = mirror_player(scene->mirror, scene->followed_id);
    if (followed)
        draw_player(&arena, followed);
    canvas->clip = clip;
}
