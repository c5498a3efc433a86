/* Draws a boss, its blasts and the crown. */
#include "client/view/arena/arena.h"

#include "common/base/numbers.h"

/* A boss is drawn half as large again as a ghost. In cells it keeps to whole rows, so that its hat
 * stays on its head. */
static Place enlarge(Place place)
{
    int row = place_cell(place).y;
    place.projection.origin = place_pixel(place);
    if (!projection_is_for_images(place.projection))
        place.projection.origin.y = row * CELL_HEIGHT + CELL_HEIGHT / 2;
    place.projection.pitch += place.projection.pitch / 2;
    place.position = (Point){0, 0};
    return place;
}

/* In cells, the hat takes the place of the head's top row. */
static Place place_of_hat(Place place)
{
    place = enlarge(place);
    if (projection_is_for_images(place.projection))
        place.position.y = -place.projection.unit * 3 / 4;
    else
        place.projection.origin.y = place_figure_cells(place).y * CELL_HEIGHT;
    return place;
}

Rect fight_cells_of_head(Place place)
{
    Rect head = place_figure_cells(enlarge(place));
    /* As an image, the hat reaches into the row above. */
    int top = place_cell(place_of_hat(place)).y - projection_is_for_images(place.projection);
    return rect_around(head, (Rect){head.x, top, 1, 1});
}

/* Two people who each made for the nearest twin would often pick the same, so each is given one for
 * the whole fight. A bot chooses for itself. */
int fight_taker_of(const Scene *scene, const WireActor *ghost)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    bool is_pair = snapshot->roster_count == 2 && room_state_count_people(scene->room) == 2;
    bool is_twin = snapshot->state.team.boss.kind == BOSS_TWINS && ghost->id < 2;
    return is_pair && is_twin ? snapshot->roster[ghost->id].id : NOBODY;
}

void fight_draw_part(Canvas *canvas, Place place, const Scene *scene, const WireActor *ghost)
{
    if (scene_shows_face(scene, ghost)) {
        int taker = fight_taker_of(scene, ghost);
        Place hat = place_of_hat(place);
        canvas_ghost(canvas, enlarge(place), scene_ghost_pose(scene, ghost));
        canvas_prop(canvas, hat,
                    (PropPose){.kind = PROP_HAT,
                               .ink = INK_PLAYER + max_int(taker, 0),
                               .variant = (int)scene->room->snapshot.state.team.boss.kind});
        if (taker != NOBODY && taker != scene->own_id && !canvas_has_images(canvas))
            canvas_put(canvas, place_cell(hat), '1' + taker, style_bold(INK_PLAYER + taker));
    } else if (ghost->state != GHOST_BEATEN) {
        bool harmless = !wire_ghost_is_hunter(ghost);
        canvas_prop(canvas, place,
                    (PropPose){.kind = PROP_TAIL,
                               .ink = harmless ? INK_HUNTED : INK_GHOST,
                               .variant = harmless});
    }
}

void fight_draw_floor(Canvas *canvas, Projection projection, const Scene *scene)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    const WireTeam *team = &snapshot->state.team;
    if (team->crown.present) {
        canvas_prop(canvas, place_of_tile(projection, team->crown.throne),
                    (PropPose){.kind = PROP_THRONE, .ink = INK_PLAYER + 2});
        if (team->crown.carrier == NOBODY)
            canvas_prop(canvas, place_of_tile(projection, team->crown.tile),
                        (PropPose){.kind = PROP_CROWN, .ink = INK_PLAYER});
    }
    Point tiles[MAX_BLAST_TILES];
    int count = blasts_list_tiles(&team->boss.blasts, &snapshot->maze, tiles);
    bool strikes =
        snapshot->state.ghost_count > 0 && snapshot->state.ghosts[0].state == GHOST_STRIKING;
    for (int i = 0; i < count; i++)
        canvas_prop(canvas, place_of_tile(projection, tiles[i]),
                    (PropPose){.kind = PROP_BLAST,
                               .ink = strikes ? INK_BRIGHT : INK_ALERT,
                               .variant = strikes});
}
