/* The renderer that turns a draw list's mazes and figures into images: sprites at their places, cut
 * around the text that lies over them. Both image protocols send what has changed in it. */
#pragma once

#include "client/term/art/sprite.h"
#include "client/term/cells/cells.h"
#include "client/view/draw/canvas.h"

/* One rectangle of one sprite. */
typedef struct {
    Sprite *sprite;
    Point middle; /* of the sprite, in pixels of the screen */
    Rect shown;   /* likewise */
    int rank;     /* a higher one lies in front */
    bool kept;    /* the other picture has it too */
    int id;       /* by which the terminal knows it, or 0; a kept one inherits it */
} Patch;

/* A maze's walls are one layer of ranks, and what lies on its floor is the next. */
enum { LAYER_RANKS = 1 << 20, FIRST_FIGURE_RANK = 2 * LAYER_RANKS };

typedef struct {
    Patch *patches; /* owned; back to front */
    int count, capacity;
} Patches;

/* Zero it and set `few_colours`. */
typedef struct {
    bool few_colours;
    Point cell; /* its size in pixels */
    SpriteKeyCache sprites;
    Patches now, before;
} Compositor;

/* `grid` holds the same canvas as cells; those that an image covers become blank and `pictured`.
 * Returns whether any image has changed since the last call. */
bool compositor_compose(Compositor *compositor, const Canvas *canvas, CellGrid *grid);
/* Leaves it zeroed. */
void compositor_free(Compositor *compositor);
