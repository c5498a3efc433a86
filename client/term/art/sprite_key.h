/* One still picture of one thing, at one size: all that the art needs in order to draw it. Equal
 * motifs look the same, so what is made from one is kept. */
#pragma once

#include <stddef.h>

#include "client/view/draw/pose.h"

typedef enum { MOTIF_PLAYER, MOTIF_GHOST, MOTIF_PROP, MOTIF_WALL } MotifKind;

enum { WIDEST_GAPE = 3 };

/* Bytes only, so that it has no padding. What does not show is 0. */
typedef struct {
    uint8_t kind;
    uint8_t state; /* a PlayerPoseState, GhostPoseState or PropKind; a wall's neighbours */
    uint8_t dir;
    uint8_t ink;
    uint8_t frame;   /* a player's gape, a ghost's stride or a prop's variant */
    uint8_t number;  /* a teammate's */
    uint8_t blink;   /* also a Hunted ghost's flash */
    uint8_t pitch;   /* in dots a tile */
    uint8_t variant; /* for the renderer's own use */
} Motif;

Motif motif_of_player(const PlayerPose *pose);
Motif motif_of_ghost(const GhostPose *pose);
Motif motif_of_prop(const PropPose *pose);
Motif motif_of_wall(const MazePose *maze, Point tile);

/* A wall's state has a bit for each side, by Direction, on which the wall goes on. Above those is
 * one for each corner, clockwise from that side, that is solid wall. */
static inline bool motif_wall_joins(Motif wall, Direction side)
{
    return wall.state >> side & 1;
}

static inline bool motif_wall_fills(Motif wall, Direction side)
{
    return wall.state >> (DIRECTION_COUNT + side) & 1;
}

enum { MOTIF_BUCKETS = 256 };

/* Zeroed, it is empty. */
typedef struct {
    struct MotifEntry *buckets[MOTIF_BUCKETS];
} MotifCache;

/* Where what was made from `motif` is kept. It holds NULL until the caller puts one allocation
 * there, which the cache then owns. */
void **motif_cache_slot(MotifCache *cache, Motif motif);
void motif_cache_clear(MotifCache *cache);
