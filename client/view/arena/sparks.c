#include <math.h>

#include "client/view/arena/arena.h"
#include "common/base/numbers.h"
#include "common/base/rng.h"

enum { STEP_MS = 50, CALM_SPARKS = 4 };

/* A ring of sparks that grows or closes. Its radii are in tiles. */
typedef struct {
    int sparks, ms;
    double from, to;
    double twist; /* in turns, over its whole life */
    int ink;      /* or INK_DARK for that of the event's player */
} Burst;

static const Burst event_bursts[EVENT_UNKNOWN + 1] = {
    [EVENT_CAUGHT] = {10, 600, 0.9, 2.8, 0, INK_DARK},
    [EVENT_REVIVE] = {8, 650, 2.8, 1.0, 0.3, INK_GOOD},
    [EVENT_GHOST] = {6, 450, 0.9, 2.2, 0, INK_KEY},
    [EVENT_HIT] = {14, 900, 1.2, 4.5, 0.1, INK_BRIGHT},
    [EVENT_CROWN] = {6, 450, 2.2, 0.9, 0, INK_PLAYER},
    [EVENT_ENTHRONED] = {12, 900, 1.0, 3.5, 0.15, INK_PLAYER},
    [EVENT_LINK] = {5, 700, 1.4, 1.4, 0.6, INK_BRIGHT},
};
static const Burst cheer = {10, 900, 1.0, 3.5, 0.15, INK_DARK};
static const Burst firework = {12, 900, 0.4, 3.6, 0, INK_DARK};

enum { FIREWORKS = 12, FIREWORK_GAP_MS = 95 }; /* they fit in the rest between two levels */

/* A calm burst is a few small sparks that stand still for as long. */
static void draw_burst(Canvas *canvas, const Scene *scene, Place centre, Burst burst,
                       int64_t from_ms)
{
    if (canvas_before(canvas, from_ms) || !canvas_before(canvas, from_ms + burst.ms))
        return;
    /* All bursts step together, so that they ask for few pictures. */
    int64_t step_ms = canvas->now_ms - canvas->now_ms % STEP_MS;
    double age = (double)max_int64(step_ms - from_ms, 0) / burst.ms;
    double eased = 1 - (1 - age) * (1 - age);
    int size = SPARK_SIZES - 1 - (int)(age * SPARK_SIZES);
    if (scene->calm) {
        burst = (Burst){CALM_SPARKS, burst.ms, 1.5, 1.5, 0, burst.ink};
        size = 1;
    } else {
        canvas_before(canvas, step_ms + STEP_MS);
    }
    double radius = (burst.from + (burst.to - burst.from) * eased) * centre.projection.unit;
    for (int i = 0; i < burst.sparks; i++) {
        double angle = 2 * M_PI * ((i + 0.5) / burst.sparks + burst.twist * eased);
        Place place = centre;
        place.position.x += (int)lround(radius * cos(angle));
        place.position.y += (int)lround(radius * sin(angle));
        canvas_prop(canvas, place,
                    (PropPose){.kind = PROP_SPARK, .ink = burst.ink, .variant = size});
    }
}

static Burst in_ink(Burst burst, int ink)
{
    burst.ink = burst.ink == INK_DARK ? ink : burst.ink;
    return burst;
}

/* They go off one after another, all over the part of the maze that is in sight. */
static void draw_fireworks(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const RoomState *room = scene->room;
    Rect tiles = projection_tiles(viewport->projection, viewport->window, &room->snapshot.maze);
    Rng rng = {(uint64_t)room->snapshot.level};
    for (int i = 0; i < FIREWORKS; i++) {
        int across = (i * 5 % FIREWORKS * 2 + 1) * tiles.width / (2 * FIREWORKS);
        Point tile = {tiles.x + across, tiles.y + rng_below(&rng, tiles.height)};
        int ink = i % 2 ? INK_GHOST + i / 2 % FIRST_GHOSTS : INK_PLAYER + i / 2 % MAX_PLAYERS;
        draw_burst(canvas, scene, place_of_tile(viewport->projection, tile), in_ink(firework, ink),
                   room->phase_at_ms + (int64_t)i * FIREWORK_GAP_MS);
    }
}

void sparks_draw(Canvas *canvas, const Viewport *viewport, const Scene *scene)
{
    const RoomState *room = scene->room;
    const Snapshot *snapshot = &room->snapshot;
    for (int i = KEPT_POPUPS - 1; i >= 0; i--) {
        const Popup *popup = &room->popups[i];
        Burst burst = event_bursts[popup->event.kind];
        if (burst.sparks > 0 && canvas->now_ms < popup->until_ms)
            draw_burst(canvas, scene, place_of_tile(viewport->projection, popup->event.tile),
                       in_ink(burst, scene_player_ink(popup->event.player)), popup->at_ms);
    }
    for (int i = 0; snapshot->phase == PHASE_CLEARED && i < snapshot->state.player_count; i++) {
        const WireActor *player = &snapshot->state.players[i];
        draw_burst(canvas, scene, (Place){viewport->projection, {player->x, player->y}},
                   in_ink(cheer, scene_player_ink(player->id)), room->phase_at_ms);
    }
    if ((snapshot->phase == PHASE_CLEARED || snapshot->phase == PHASE_OVER) &&
        room_state_has_won_world(room))
        draw_fireworks(canvas, viewport, scene);
}
