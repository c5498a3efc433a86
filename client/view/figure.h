/* How players, ghosts and fruit look: three cells wide in text, or as sprites in pixels. Each
 * state has a shape of its own, so that none depends on colour. */
#pragma once

#include "client/view/canvas.h"
#include "protocol/state.h"

enum { TEXT_SCALE = 2, MAX_SCALE = 6 }; /* in pixels a tile */

typedef enum { MOUTH_OPEN, MOUTH_AJAR, MOUTH_SHUT } Mouth;

typedef struct {
    WirePlayerState state;
    Direction dir;
    Mouth mouth;
    int ink;
    int number; /* a teammate's seat, from 1; 0 for the player at this screen */
    bool blink;
} PlayerPose;

typedef struct {
    WireGhostState state;
    Direction dir;
    int character; /* below GHOST_CHARACTERS */
    bool stride;   /* alternates as it moves */
    bool flash;    /* Hunted is about to end */
} GhostPose;

typedef struct {
    const char *name, *role;
    int32_t calm_face, fierce_face;
} GhostLikeness;
extern const GhostLikeness ghost_likenesses[GHOST_CHARACTERS];

/* `at` is the middle cell. */
void figure_player(Canvas *canvas, Point at, const PlayerPose *pose);
void figure_ghost(Canvas *canvas, Point at, const GhostPose *pose);
void figure_fruit(Canvas *canvas, Point at);

/* `at` is the middle pixel, and `scale` is above TEXT_SCALE. */
void sprite_player(Canvas *canvas, Point at, int scale, const PlayerPose *pose);
void sprite_ghost(Canvas *canvas, Point at, int scale, const GhostPose *pose);
void sprite_fruit(Canvas *canvas, Point at, int scale);
/* From the middle pixel to the edge. */
int sprite_radius(int scale);
void sprite_disc(Canvas *canvas, Point at, int radius, int ink);
