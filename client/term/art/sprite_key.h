/* One still picture of one thing, at one size: all that the art needs in order to draw it. Equal
 * keys look the same, so what is made from a key is cached. */
#pragma once

#include <stddef.h>

#include "client/term/art/ghost_look.h"

typedef enum { SPRITE_PLAYER, SPRITE_GHOST, SPRITE_PROP, SPRITE_WALL } SpriteKeyKind;

enum { WIDEST_GAPE = 3 };

/* Bytes only, so that it has no padding. What does not show is 0. */
typedef struct {
    uint8_t kind;
    uint8_t state; /* a PlayerPoseState, a row of ghost_looks, a PropKind or a wall's neighbours */
    uint8_t dir;
    uint8_t ink;
    uint8_t frame;   /* a player's gape, a ghost's stride or a prop's variant */
    uint8_t number;  /* a teammate's */
    uint8_t blink;   /* a player's */
    uint8_t pitch;   /* in pixels a tile */
    uint8_t variant; /* for the renderer's own use */
} SpriteKey;

SpriteKey sprite_key_of_player(const PlayerPose *pose);
SpriteKey sprite_key_of_ghost(const GhostPose *pose);
SpriteKey sprite_key_of_prop(const PropPose *pose);
SpriteKey sprite_key_of_wall(const MazePose *maze, Point tile);

/* A wall's state has a bit for each side, by Direction, on which the wall goes on. Above those is
 * one for each corner, clockwise from that side, that is solid wall. */
static inline bool sprite_key_wall_joins(SpriteKey wall, Direction side)
{
    return wall.state >> side & 1;
}

static inline bool sprite_key_wall_fills(SpriteKey wall, Direction side)
{
    return wall.state >> (DIRECTION_COUNT + side) & 1;
}

enum { SPRITE_BUCKETS = 256 };

/* Zeroed, it is empty. */
typedef struct {
    struct SpriteKeyEntry *buckets[SPRITE_BUCKETS];
} SpriteKeyCache;

/* Where what was made from `key` is kept. It holds NULL until the caller puts one allocation
 * there, which the cache then owns. */
void **sprite_key_cache_slot(SpriteKeyCache *cache, SpriteKey key);
void sprite_key_cache_clear(SpriteKeyCache *cache);
