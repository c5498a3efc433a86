/* How a ghost looks in each state, in pixels, in blocks and in plain characters. The code that
 * draws reads these rows, and never asks for the state. */
#pragma once

#include "client/view/draw/pose.h"

typedef enum {
    /* These look the way that the ghost goes. */
    EYES_ROUND,
    EYES_FROWNING,
    EYES_SQUARE,
    /* These do not move. */
    EYES_DROWSY,
    EYES_AFRAID,
    EYES_CROSSED,
} GhostEyes;

enum { OWN_INK = INK_COUNT, NO_BODY = INK_DARK };

typedef struct {
    GhostEyes eyes;
    int body;                   /* an ink, NO_BODY, or OWN_INK for that of its character */
    const uint_least16_t *face; /* an eye, the mouth and an eye, to go on a solid body */
    int face_ink;
    const uint_least16_t *typed; /* the whole ghost; a space stands for its character's letter */
    int typed_ink;
    bool hollow; /* without colour, a body of blocks is only a rim */
} GhostLook;

/* The rows follow GHOST_STATES, and one more is for the flash at the end of Hunted. */
enum { LOOK_FLASHING = GHOST_STATE_COUNT, LOOK_COUNT };

extern const GhostLook ghost_looks[];

static inline bool ghost_eyes_move(const GhostLook *look)
{
    return look->eyes < EYES_DROWSY;
}
