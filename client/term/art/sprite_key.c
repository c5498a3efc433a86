#include "client/term/art/sprite_key.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

struct MotifEntry {
    Motif motif;
    void *made;
    struct MotifEntry *next;
};

Motif motif_of_player(const PlayerPose *pose)
{
    Motif motif = {.kind = MOTIF_PLAYER,
                   .state = (uint8_t)pose->state,
                   .ink = (uint8_t)pose->ink,
                   .blink = pose->blink && (pose->state == POSE_SAFE || pose->state == POSE_DOWN)};
    if (pose->state == POSE_ALIVE || pose->state == POSE_SAFE) {
        motif.dir = (uint8_t)pose->dir;
        motif.frame = (uint8_t)abs(pose_bite_frame(pose, 2 * WIDEST_GAPE) - WIDEST_GAPE);
        motif.number = (uint8_t)pose->number;
    }
    return motif;
}

Motif motif_of_ghost(const GhostPose *pose)
{
    Motif motif = {.kind = MOTIF_GHOST,
                   .state = (uint8_t)pose->state,
                   .ink = (uint8_t)(INK_GHOST + pose->character),
                   .frame = pose->stride && pose->state != POSE_RETURNING};
    if (pose->state == POSE_HUNTED) {
        motif.blink = pose->flash;
        motif.ink = pose->flash ? INK_BRIGHT : INK_HUNTED;
    } else if (pose->state != POSE_IN_BOX && pose->state != POSE_STUNNED) {
        motif.dir = (uint8_t)pose->dir;
    }
    return motif;
}

Motif motif_of_prop(const PropPose *pose)
{
    return (Motif){.kind = MOTIF_PROP,
                   .state = (uint8_t)pose->kind,
                   .dir = (uint8_t)pose->dir,
                   .ink = (uint8_t)pose->ink,
                   .frame = (uint8_t)pose->variant};
}

static bool is_wall(const Grid *tiles, int x, int y)
{
    Point at = {x, y};
    return grid_contains(tiles, at) && grid_at(tiles, at) == TILE_WALL;
}

Motif motif_of_wall(const MazePose *maze, Point tile)
{
    const Grid *tiles = maze->tiles;
    int x = tile.x, y = tile.y;
    int sides = is_wall(tiles, x, y - 1) << DIR_UP | is_wall(tiles, x + 1, y) << DIR_RIGHT |
                is_wall(tiles, x, y + 1) << DIR_DOWN | is_wall(tiles, x - 1, y) << DIR_LEFT;
    int corners =
        is_wall(tiles, x + 1, y - 1) << DIR_UP | is_wall(tiles, x + 1, y + 1) << DIR_RIGHT |
        is_wall(tiles, x - 1, y + 1) << DIR_DOWN | is_wall(tiles, x - 1, y - 1) << DIR_LEFT;
    int next_sides = sides >> 1 | (sides & 1) << DIR_LEFT;
    return (Motif){.kind = MOTIF_WALL,
                   .state = (uint8_t)(sides | (corners & sides & next_sides) << DIRECTION_COUNT),
                   .ink = (uint8_t)maze->wall_ink};
}

void **motif_cache_slot(MotifCache *cache, Motif motif)
{
    unsigned hash = 0;
    for (size_t i = 0; i < sizeof motif; i++)
        hash = hash * 31 + ((const uint8_t *)&motif)[i];
    struct MotifEntry **entry = &cache->buckets[hash % MOTIF_BUCKETS];
    while (*entry && memcmp(&(*entry)->motif, &motif, sizeof motif) != 0)
        entry = &(*entry)->next;
    if (!*entry) {
        *entry = alloc_zeroed(1, sizeof **entry);
        (*entry)->motif = motif;
    }
    return &(*entry)->made;
}

void motif_cache_clear(MotifCache *cache)
{
    for (int i = 0; i < MOTIF_BUCKETS; i++) {
        while (cache->buckets[i]) {
            struct MotifEntry *entry = cache->buckets[i];
            cache->buckets[i] = entry->next;
            free(entry->made);
            free(entry);
        }
    }
}
