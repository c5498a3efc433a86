/* The lines that show a link or a pincer coming: dotted while it arms, and solid once it has. */
#include "client/view/arena/arena.h"

#include "common/grid/link.h"

typedef struct {
    Canvas *canvas;
    Projection projection;
    const Scene *scene;
    const Grid *maze;
} Drawer;

/* Draws one step of a line, and returns the tile that it leads to. */
static Point draw_step(const Drawer *drawer, Point tile, Direction dir, int ink, bool armed)
{
    canvas_prop(drawer->canvas, place_of_tile(drawer->projection, tile),
                (PropPose){armed ? PROP_LINK_STEP : PROP_DOTTED_STEP, dir, ink,
                           armed && scene_blink(drawer->scene)});
    return grid_neighbour(drawer->maze, tile, dir);
}

static void draw_link(const Drawer *drawer, Point a, Point b, int ticks)
{
    if (ticks == 0 || !link_spans(drawer->maze, a, b))
        return;
    Point end = {max_int(a.x, b.x), max_int(a.y, b.y)};
    for (Point tile = {min_int(a.x, b.x), min_int(a.y, b.y)}; !point_equal(tile, end);)
        tile = draw_step(drawer, tile, a.y == b.y ? DIR_RIGHT : DIR_DOWN, INK_KEY,
                         ticks == LINK_ARMING_TICKS);
}

static void draw_jaw(const Drawer *drawer, Point tile, const Jaw *jaw, int ticks)
{
    for (int i = 0; i < jaw->steps && ticks > 0; i++)
        tile = draw_step(drawer, tile, jaw->way[i], INK_GOOD, ticks == PINCER_ARMING_TICKS);
}

static void draw_pincers(const Drawer *drawer, const Movers *movers, Point ghost)
{
    const Arming *arming = &drawer->scene->room->snapshot.state.team.arming;
    Jaw jaws[MAX_PLAYERS];
    if (!pincer_measure(drawer->maze, movers, ghost, jaws))
        return;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        int ticks = 0;
        for (int mate = 0; mate < MAX_PLAYERS; mate++)
            if (pincer_holds(&jaws[id], &jaws[mate]))
                ticks = max_int(ticks, arming->pincer_ticks[pair_of(id, mate)]);
        draw_jaw(drawer, ghost, &jaws[id], ticks);
    }
}

/* The figures are drawn ahead of the server, so the lines follow them, and take only their
 * strength from its counts. */
void team_lines_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const RoomState *room = scene->room;
    const WireState *state = &room->snapshot.state;
    const Drawer drawer = {canvas, viewport->projection, scene, &room->snapshot.maze};
    Body bodies[MAX_PLAYERS];
    Movers movers = {0};
    for (const WireActor *it = state->players; it < state->players + state->player_count; it++) {
        bodies[it->id] = body_at(room_state_tile_of(room, it), it->dir);
        movers.bodies[it->id] = it->state <= WIRE_SAFE ? &bodies[it->id] : NULL;
    }
    EACH_PAIR (a, b)
        if (movers.bodies[a] && movers.bodies[b])
            draw_link(&drawer, body_tile(&bodies[a], drawer.maze),
                      body_tile(&bodies[b], drawer.maze),
                      state->team.arming.link_ticks[pair_of(a, b)]);
    for (const WireActor *it = state->ghosts; it < state->ghosts + state->ghost_count; it++)
        if (ghost_state_facts[it->state].contact == CONTACT_EDIBLE ||
            (it->state == GHOST_EXPOSED && state->team.boss.kind == BOSS_KING))
            draw_pincers(&drawer, &movers, room_state_tile_of(room, it));
}
