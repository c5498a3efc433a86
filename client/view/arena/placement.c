#include "client/view/arena/placement.h"

#include <stdlib.h>

#include "common/base/numbers.h"

/* What it costs to hide a thing, beside 1 for each cell that a box strays from its usual place. */
enum { HUNTER_COST = 1000000, PLAYER_COST = 100000, GATE_COST = 1000, HARMLESS_GHOST_COST = 100 };
enum { MAX_OBSTACLES = MAX_ACTORS + 64 };

typedef struct {
    int count;
    struct {
        Rect cells;
        int cost;
    } list[MAX_OBSTACLES];
} Obstacles;

static void add(Obstacles *obstacles, Rect cells, int cost)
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
    const WireState *state = &scene->room_state->snapshot.state;
    bool moving = scene->room_state->snapshot.phase == PHASE_PLAYING;
    for (int i = 0; !moving && i < state->ghost_count; i++)
        add(obstacles, cells_of_actor(projection, &state->ghosts[i]),
            wire_ghost_is_hunter(&state->ghosts[i]) ? HUNTER_COST : HARMLESS_GHOST_COST);
    for (int i = 0; i < state->player_count; i++)
        if (!moving || room_state_is_own(scene->room_state, state->players[i].id))
            add(obstacles, cells_of_actor(projection, &state->players[i]), PLAYER_COST);
}

static void add_gates(Obstacles *obstacles, const Viewport *viewport, const Grid *maze)
{
    Rect tiles = projection_tiles(viewport->projection, viewport->window, maze);
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            Tile kind = grid_at(maze, tile);
            if (kind != TILE_GATE && kind != TILE_OPEN_GATE && kind != TILE_PLATE)
                continue;
            Point cell = place_cell(place_of_tile(viewport->projection, tile));
            add(obstacles, (Rect){cell.x - 1, cell.y, 3, 1}, GATE_COST);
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

Rect placement_find(const Viewport *viewport, const Scene *scene, Rect area, int columns, int rows)
{
    Obstacles obstacles = {0};
    add_actors(&obstacles, viewport->projection, scene);
    add_gates(&obstacles, viewport, &scene->room_state->snapshot.maze);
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
