#include "client/view/arena/arena.h"

#include <stdio.h>
#include <string.h>

#include "client/view/arena/labels.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { TAG_SIZE = 32, SHORT_NAME_SIZE = 9 + 1 };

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

/* In ASCII, and in small cells without colour, a figure keeps to its row. */
static Rect figure_cells(const Arena *arena, Place place)
{
    const Canvas *canvas = arena->canvas;
    Point at = place_cell(place);
    bool one_row = !canvas_has_images(canvas) && place.projection.pitch == TEXT_PITCH &&
                   (!canvas->coloured || canvas->max_scale == TEXT_SCALE);
    return one_row ? (Rect){at.x - 1, at.y, 3, 1} : place_figure_cells(place);
}

static Rect actor_cells(const Arena *arena, const WireActor *actor)
{
    return figure_cells(arena, place_of_actor(arena, actor));
}

static Rect ghost_cells(const Arena *arena, const WireActor *ghost)
{
    return ghost_state_is_boss(ghost->state) && scene_shows_face(arena->scene, ghost)
               ? fight_cells_of_head(place_of_actor(arena, ghost))
               : actor_cells(arena, ghost);
}

static Rect sign_cells(const Arena *arena, Point tile)
{
    Place place = tile_place(arena, tile);
    Point at = place_cell(place);
    return canvas_has_images(arena->canvas) || place.projection.pitch >= FINE_PROP_PITCH
               ? place_figure_cells(place)
               : (Rect){at.x - 1, at.y, 3, 1};
}

static void draw_plan(const Arena *arena, const GhostPlan *plan)
{
    int ink = INK_GHOST + (int)character_of_ghost(plan->id);
    for (int i = 0; i + 1 < plan->path_length; i++) {
        Direction dir = DIR_UP;
        while (dir < DIR_LEFT &&
               !point_equal(grid_neighbour(&arena->snapshot->maze, plan->path[i], dir),
                            plan->path[i + 1]))
            dir++;
        canvas_prop(arena->canvas, tile_place(arena, plan->path[i]),
                    (PropPose){.kind = PROP_PATH_STEP, .dir = dir, .ink = ink});
    }
    Point at = place_cell(tile_place(arena, plan->target));
    if (plan->path_length > 0)
        canvas_text(arena->canvas, (Point){at.x - 1, at.y}, "[+]", style_bold(ink));
}

static void draw_popups(const Arena *arena, Labels *labels)
{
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
        labels_put_near(labels, figure_cells(arena, tile_place(arena, popup->event.tile)), text,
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
    text[0] = '\0';
    if (team->crown.present && team->crown.carrier == player->id && phase == PHASE_PLAYING)
        snprintf(text, TAG_SIZE, " crown: %ds left ",
                 scene_seconds(scene, team->crown.carry_ticks));
    else if (canvas_before(arena->canvas, callout->until_ms))
        snprintf(text, TAG_SIZE, " %.*s ", TAG_SIZE - 3, callout->text);
    else if (phase == PHASE_CLEARED || phase == PHASE_OVER)
        return;
    else if (player->state == WIRE_DOWN && player->down_ticks > 0)
        snprintf(text, TAG_SIZE, " %s %ds ",
                 wire_state_has_standing(&arena->snapshot->state) ? "save me!" : "back in",
                 scene_seconds(scene, player->down_ticks));
    else if (player->state == WIRE_DOWN)
        snprintf(text, TAG_SIZE, " save me! ");
    else if (scene->own_id != NOBODY && room_state_is_own(scene->room, player->id) &&
             (waiting || player->state == WIRE_SAFE))
        snprintf(text, TAG_SIZE, " %.24s ",
                 room_state_is_shared(scene->room) ? scene_steering_keys(scene, player->id).text
                                                   : "YOU");
    else if (bosses[team->boss.kind].has_bait && team->boss.mark == player->id)
        snprintf(text, TAG_SIZE, " %sbait ", player->id == scene->own_id ? "you: " : "");
}

static Phrase short_name(const Arena *arena, int id)
{
    char name[SHORT_NAME_SIZE];
    TEXT_COPY(name, room_state_name(arena->scene->room, id));
    return phrase_format("%.*s", (int)strcspn(name, " "), name);
}

/* A teammate who is out of sight gets a pointer at the window's edge. */
static void draw_player_tag(const Arena *arena, Labels *labels, const WireActor *player)
{
    Rect window = arena->viewport->window;
    Point at = place_cell(place_of_actor(arena, player));
    Style style = style_on(INK_DARK, scene_player_ink(player->id));
    char tag[TAG_SIZE];
    compose_tag(arena, player, tag);
    Rect with_tunnels = {window.x - 1, window.y, window.width + 2, window.height + 1};
    if (rect_contains(with_tunnels, at) || !arena->viewport->scrolls) {
        labels_put_near(labels, actor_cells(arena, player), tag, style);
        return;
    }
    const char *arrow = at.y < window.y                   ? "▲"
                        : at.y > window.y + window.height ? "▼"
                        : at.x < window.x                 ? "◄"
                                                          : "►";
    Phrase text = phrase_format("%s%d%s%s", arrow, player->id + 1, tag[0] ? "" : " ",
                                tag[0] ? tag : short_name(arena, player->id).text);
    Point edge = {clamp_int(at.x, window.x, window.x + window.width - 1),
                  clamp_int(at.y, window.y, window.y + window.height - 1)};
    if (!labels_put(labels, edge, text.text, style))
        labels_put_near(labels, (Rect){edge.x, edge.y, 1, 1}, text.text, style);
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

static Rect pointer_cell(const Arena *arena, const WireActor *player)
{
    return (Rect){place_cell(place_of_actor(arena, player)).x, actor_cells(arena, player).y - 1, 1,
                  1};
}

/* It gives way to a tag, and to a ghost that can catch. */
static bool has_pointer(const Arena *arena, const WireActor *player)
{
    const WireState *state = &arena->snapshot->state;
    for (const WireActor *it = state->ghosts; it < state->ghosts + state->ghost_count; it++)
        if (wire_ghost_is_hunter(it) &&
            rects_meet(pointer_cell(arena, player), ghost_cells(arena, it)))
            return false;
    char tag[TAG_SIZE];
    compose_tag(arena, player, tag);
    return room_state_is_own(arena->scene->room, player->id) && state->player_count > 1 && !tag[0];
}

static void draw_player(const Arena *arena, const WireActor *player)
{
    Place places[2];
    int count = places_of_actor(arena, player, places);
    PlayerPose pose = scene_player_pose(arena->scene, player);
    pose.marked = has_pointer(arena, player);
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

/* A boss carries its name, and under the overlay every ghost carries its state. */
static void draw_ghost_tag(const Arena *arena, Labels *labels, const WireActor *ghost)
{
    const Scene *scene = arena->scene;
    if (ghost->state == GHOST_IN_BOX || !scene_shows_face(scene, ghost))
        return;
    Rect cells = ghost_cells(arena, ghost);
    int ink = INK_GHOST + (int)character_of_ghost(ghost->id);
    int taker = fight_taker_of(scene, ghost);
    Phrase name = taker == NOBODY ? scene_ghost_name(scene, ghost)
                  : taker == scene->own_id && !room_state_is_shared(scene->room)
                      ? (Phrase){"Your twin"}
                      : phrase_format("%s's twin", short_name(arena, taker).text);
    const WireBoss *boss = &arena->snapshot->state.team.boss;
    const char *plight = ghost->state == GHOST_PINNED ? "is bitten!" : bosses[boss->kind].plight;
    int seconds = scene_seconds(scene, boss->exposed_ticks);
    if (scene->overlay)
        labels_put_near(labels, cells, ghost_state_words[ghost->state], style_plain(ink));
    else if (ghost->state == GHOST_EXPOSED || ghost->state == GHOST_PINNED)
        labels_put_near(labels, cells,
                        phrase_format(" %s %s %ds ", name.text, plight, seconds).text,
                        style_on(INK_BRIGHT, INK_HUNTED));
    else if (ghost_state_is_boss(ghost->state))
        labels_put_near(labels, cells, name.text, style_bold(ink));
}

/* It goes on a wall beside the fixture, and does not jump about when that place is taken. */
static void draw_fixture_tag(const Arena *arena, Labels *labels, Point tile, const char *name,
                             int ink)
{
    static const char *const arrows_back[] = {"↓", "←", "↑", "→"};
    const Grid *maze = &arena->snapshot->maze;
    Direction dir = DIR_UP;
    for (int i = 0; i < 3 && grid_at(maze, grid_neighbour(maze, tile, dir)) != TILE_WALL; i++)
        dir = (Direction[]){DIR_DOWN, DIR_RIGHT, DIR_LEFT}[i];
    Phrase tag = phrase_format("%s %s", arrows_back[dir], name);
    Rect sign = sign_cells(arena, tile);
    Point at = place_cell(tile_place(arena, tile));
    at.x += direction_dx(dir) * (sign.width + text_columns(tag.text) + 1) / 2;
    if (direction_dy(dir))
        at.y = dir == DIR_UP ? sign.y - 1 : sign.y + sign.height;
    if (rect_contains(labels->window, at))
        labels_put(labels, at, tag.text, style_bold(ink));
    else
        labels_put_near(labels, sign, name, style_bold(ink));
}

/* Names the things that the lesson of a fight or of the crown speaks of. */
static void draw_fixture_tags(const Arena *arena, Labels *labels)
{
    const WireState *state = &arena->snapshot->state;
    const WireCrown *crown = &state->team.crown;
    if (crown->present) {
        draw_fixture_tag(arena, labels, crown->throne, "throne", INK_PLAYER + 2);
        if (crown->carrier == NOBODY && !point_equal(crown->tile, crown->throne))
            draw_fixture_tag(arena, labels, crown->tile, "crown", INK_PLAYER);
    }
    const Grid *maze = &arena->snapshot->maze;
    for (int i = 0; state->team.boss.health > 0 && i < grid_area(maze); i++)
        if (tile_is_gate_or_plate(maze->tiles[i]))
            draw_fixture_tag(arena, labels, grid_point(maze, i),
                             maze->tiles[i] == TILE_PLATE ? "plate" : "gate", INK_GATE);
}

/* No label may hide a player, a boss, a Hunter, a strike or what a fight is won by. */
static void spare_what_matters(const Arena *arena, Labels *labels)
{
    const WireState *state = &arena->snapshot->state;
    const Grid *maze = &arena->snapshot->maze;
    for (const WireActor *it = state->players; it < state->players + state->player_count; it++) {
        labels_spare(labels, actor_cells(arena, it));
        if (has_pointer(arena, it))
            labels_spare(labels, pointer_cell(arena, it));
    }
    for (const WireActor *it = state->ghosts; it < state->ghosts + state->ghost_count; it++)
        if (wire_ghost_is_hunter(it) ||
            (ghost_state_is_boss(it->state) && it->state != GHOST_BEATEN))
            labels_spare(labels, ghost_cells(arena, it));
    Point struck[MAX_BLAST_TILES];
    for (int i = blasts_list_tiles(&state->team.boss.blasts, maze, struck); i-- > 0;)
        labels_spare(labels, sign_cells(arena, struck[i]));
    if (state->team.crown.present) {
        labels_spare(labels, sign_cells(arena, state->team.crown.throne));
        labels_spare(labels, sign_cells(arena, state->team.crown.tile));
    }
    for (int i = 0; state->team.boss.health > 0 && i < grid_area(maze); i++)
        if (tile_is_gate_or_plate(maze->tiles[i]))
            labels_spare(labels, sign_cells(arena, grid_point(maze, i)));
}

/* The first to come get the best places. */
static void draw_labels(const Arena *arena)
{
    const WireState *state = &arena->snapshot->state;
    Labels labels = {.canvas = arena->canvas, .window = arena->viewport->window};
    labels.window.width--; /* or a label would run into the panel */
    spare_what_matters(arena, &labels);
    for (int i = 0; i < state->player_count; i++)
        draw_player_tag(arena, &labels, &state->players[i]);
    /* Without colour, a player would run into a boss's filled label. */
    bool keeps_off = !arena->canvas->coloured && state->team.boss.health > 0;
    for (int i = 0; i < state->player_count && keeps_off; i++)
        labels_spare(&labels, rect_grown(actor_cells(arena, &state->players[i])));
    for (int i = 0; i < state->ghost_count; i++)
        draw_ghost_tag(arena, &labels, &state->ghosts[i]);
    draw_fixture_tags(arena, &labels);
    draw_popups(arena, &labels);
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

/* From back to front. Only the player whom this screen follows may hide a ghost that can catch. */
void arena_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const Arena arena = {canvas, viewport, scene, &scene->room->snapshot, scene_maze_pose(scene)};
    const WireState *state = &arena.snapshot->state;
    Rect clip = canvas_clip(canvas, viewport->window);
    canvas_maze(canvas, viewport->projection, arena.maze);
    sparks_draw(canvas, viewport, scene);
    fight_draw_floor(canvas, viewport->projection, scene);
    draw_props(&arena);
    for (int i = 0; scene->overlay && i < scene->room->plans.count; i++)
        draw_plan(&arena, &scene->room->plans.plans[i]);
    draw_ghosts(&arena, false);
    for (int i = 0; i < state->player_count; i++)
        if (state->players[i].id != scene->followed_id)
            draw_player(&arena, &state->players[i]);
    draw_ghosts(&arena, true);
    const WireActor *followed = room_state_player(scene->room, scene->followed_id);
    if (followed)
        draw_player(&arena, followed);
    draw_labels(&arena);
    canvas->clip = clip;
}
