#include "client/term/art/sprite_key.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

struct SpriteKeyEntry {
    SpriteKey key;
    void *made;
    struct SpriteKeyEntry *next;
};

SpriteKey sprite_key_of_player(const PlayerPose *pose)
{
    SpriteKey key = {.kind = SPRITE_PLAYER,
                     .state = (uint8_t)pose->state,
                     .ink = (uint8_t)pose->ink,
                     .blink =
                         pose->blink && (pose->state == POSE_SAFE || pose->state == POSE_DOWN)};
    if (pose->state == POSE_ALIVE || pose->state == POSE_SAFE) {
        key.dir = (uint8_t)pose->dir;
        key.frame = (uint8_t)abs(pose_bite_frame(pose, 2 * WIDEST_GAPE) - WIDEST_GAPE);
        key.number = (uint8_t)pose->number;
    }
    return key;
}

SpriteKey sprite_key_of_ghost(const GhostPose *pose)
{
    int row = pose->state == GHOST_HUNTED && pose->flash ? LOOK_FLASHING : (int)pose->state;
    const GhostLook *look = &ghost_looks[row];
    return (SpriteKey){
        .kind = SPRITE_GHOST,
        .state = (uint8_t)row,
        .dir = ghost_eyes_move(look) ? (uint8_t)pose->dir : 0,
        .ink = (uint8_t)(look->body == OWN_INK ? INK_GHOST + pose->character : look->body),
        .frame = pose->stride && look->body != NO_BODY};
}

SpriteKey sprite_key_of_prop(const PropPose *pose)
{
    return (SpriteKey){.kind = SPRITE_PROP,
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

SpriteKey sprite_key_of_wall(const MazePose *maze, Point tile)
{
    const Grid *tiles = maze->tiles;
    int x = tile.x, y = tile.y;
    int sides = is_wall(tiles, x, y - 1) << DIR_UP | is_wall(tiles, x + 1, y) << DIR_RIGHT |
                is_wall(tiles, x, y + 1) << DIR_DOWN | is_wall(tiles, x - 1, y) << DIR_LEFT;
    int corners =
        is_wall(tiles, x + 1, y - 1) << DIR_UP | is_wall(tiles, x + 1, y + 1) << DIR_RIGHT |
        is_wall(tiles, x - 1, y + 1) << DIR_DOWN | is_wall(tiles, x - 1, y - 1) << DIR_LEFT;
    int next_sides = sides >> 1 | (sides & 1) << DIR_LEFT;
    return (SpriteKey){.kind = SPRITE_WALL,
                       .state =
                           (uint8_t)(sides | (corners & sides & next_sides) << DIRECTION_COUNT),
                       .ink = (uint8_t)maze->wall_ink};
}

void **sprite_key_cache_slot(SpriteKeyCache *cache, SpriteKey key)
{
    unsigned hash = 0;
    for (size_t i = 0; i < sizeof key; i++)
        hash = hash * 31 + ((const uint8_t *)&key)[i];
    struct SpriteKeyEntry **entry = &cache->buckets[hash % SPRITE_BUCKETS];
    while (*entry && memcmp(&(*entry)->key, &key, sizeof key) != 0)
        entry = &(*entry)->next;
    if (!*entry) {
        *entry = alloc_zeroed(1, sizeof **entry);
        (*entry)->key = key;
    }
    return &(*entry)->made;
}

void sprite_key_cache_clear(SpriteKeyCache *cache)
{
    for (int i = 0; i < SPRITE_BUCKETS; i++) {
        while (cache->buckets[i]) {
            struct SpriteKeyEntry *entry = cache->buckets[i];
            cache->buckets[i] = entry->next;
            free(entry->made);
            free(entry);
        }
    }
}
