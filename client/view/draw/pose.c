#include "client/view/draw/pose.h"

#include "common/terms/journey.h"

PropPose pose_of_food(Tile kind, bool lit)
{
    bool cookie = kind == TILE_COOKIE;
    return (PropPose){
        .kind = cookie ? PROP_COOKIE : PROP_DOT, .ink = INK_DOT, .variant = cookie && lit};
}

#define ITEM_INK(id, word, seconds, sound, ink, ...) ink,

PropPose pose_of_item(Item item)
{
    static const int inks[] = {ITEMS(ITEM_INK)};
    return (PropPose){.kind = PROP_ITEM, .ink = inks[item], .variant = (int)item};
}

static PropPose pose_of_barrier(const Grid *tiles, Point tile, PropKind kind, int ink)
{
    bool lies_flat = true;
    for (Direction side = DIR_RIGHT; side <= DIR_LEFT; side += 2) {
        Tile beside = grid_at(tiles, grid_neighbour(tiles, tile, side));
        lies_flat &= beside == TILE_WALL || beside == grid_at(tiles, tile);
    }
    return (PropPose){.kind = kind, .dir = lies_flat ? DIR_RIGHT : DIR_DOWN, .ink = ink};
}

bool pose_is_lit(const MazePose *maze, Point tile)
{
    bool is_lit = !maze->dark;
    for (int i = 0; i < maze->light_count && !is_lit; i++)
        is_lit = journey_light_reaches(maze->lights[i], tile);
    return is_lit;
}

/* In the dark, dots still glimmer, so that the last one can be found. */
bool pose_of_tile(const MazePose *maze, Point tile, PropPose *prop)
{
    Tile kind = grid_at(maze->tiles, tile);
    if (kind == TILE_DOT && !pose_is_lit(maze, tile))
        *prop = (PropPose){.kind = PROP_DOT, .ink = INK_SHADOW};
    else if (tile_is_food(kind))
        *prop = pose_of_food(kind, maze->cookies_lit);
    else if (kind == TILE_DOOR && pose_is_lit(maze, tile))
        *prop = pose_of_barrier(maze->tiles, tile, PROP_DOOR, INK_DOOR);
    else if (kind == TILE_GATE)
        *prop = pose_of_barrier(maze->tiles, tile, PROP_SHUT_GATE, INK_GATE);
    else if (kind == TILE_OPEN_GATE)
        *prop = pose_of_barrier(maze->tiles, tile, PROP_OPEN_GATE, INK_GATE);
    else if (kind == TILE_PLATE)
        *prop =
            (PropPose){.kind = maze->gates_open ? PROP_HELD_PLATE : PROP_PLATE, .ink = INK_GATE};
    else
        return false;
    return true;
}
