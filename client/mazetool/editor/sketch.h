/* A sketch is a maze that is being drawn, with its history. It knows no terminal and no file. */
#pragma once

#include "common/maze/maze.h"

typedef enum { MIRROR_OFF, MIRROR_SIDEWAYS, MIRROR_FOUR_WAYS, MIRROR_KINDS } Mirroring;

enum {
    SKETCH_MIN_SIDE_TILES = 3,
    BOX_WIDTH = 9,
    BOX_HEIGHT = 5,
    MAX_DABS = BOX_WIDTH * BOX_HEIGHT
};

/* A brush is a character of a maze's rows, or this one for a ghosts' box. */
enum { BRUSH_BOX = 'B' };

typedef struct {
    Point at;
    char cell;
} Dab;

typedef struct {
    Grid rows;    /* It owns them, and they are as in a file. */
    int revision; /* It grows with every change to them. */

    /* The rest is private. */
    Grid *versions; /* It owns them. The oldest comes first. */
    int version_count, present;
} Sketch;

/* Both take the rows over. */
Sketch sketch_new(Grid rows);
void sketch_replace(Sketch *sketch, Grid rows);
void sketch_free(Sketch *sketch);
/* Returns floor with a wall round it. */
Grid sketch_blank(int width, int height);

/* The changes since the last call become one step of undo. */
void sketch_commit(Sketch *sketch);
/* Returns false if there is no such step. */
bool sketch_undo(Sketch *sketch);
bool sketch_redo(Sketch *sketch);

/* Lists what a brush would draw at a tile: that tile and its mirror images, or a box as near to it
 * as the outer wall allows. Returns their number, which is 0 if no box fits. */
int sketch_dabs(const Sketch *sketch, Mirroring mirroring, Point at, char brush,
                Dab dabs[MAX_DABS]);
/* Draws a line with no diagonal step in it, so that a line of floor can be walked. Returns false if
 * the brush does not fit. */
bool sketch_draw(Sketch *sketch, Mirroring mirroring, Point from, Point to, char brush);
/* Puts a dot on all floor that can be reached from the first player start, and returns how many. */
int sketch_fill(Sketch *sketch);
/* The last row and column move to the new edges, so that an outer wall stays one. */
void sketch_resize(Sketch *sketch, int width, int height);
