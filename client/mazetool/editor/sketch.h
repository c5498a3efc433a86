/* A maze that is being drawn, with its history. It knows no terminal and no file. */
#pragma once

#include "common/maze/maze.h"

typedef enum { MIRROR_OFF, MIRROR_SIDEWAYS, MIRROR_FOUR_WAYS, MIRROR_KINDS } Mirroring;

enum { SKETCH_MIN_SIDE_TILES = 3, BOX_WIDTH = 9, BOX_HEIGHT = 5, MAX_MIRROR_IMAGES = 4 };

typedef struct {
    Grid rows;    /* owned; as in a file */
    int revision; /* grows with every change to them */

    /* The rest is private. */
    Grid *versions; /* owned, oldest first */
    int version_count, present;
} Sketch;

/* Both take the rows over. */
Sketch sketch_new(Grid rows);
void sketch_replace(Sketch *sketch, Grid rows);
void sketch_free(Sketch *sketch);
/* Floor with a wall round it. */
Grid sketch_blank(int width, int height);

/* The changes since the last call become one step of undo. */
void sketch_commit(Sketch *sketch);
/* False if there is no such step. */
bool sketch_undo(Sketch *sketch);
bool sketch_redo(Sketch *sketch);

/* The tile and its mirror images. Returns their number. */
int sketch_mirror(const Sketch *sketch, Mirroring mirroring, Point at,
                  Point images[MAX_MIRROR_IMAGES]);
/* Draws a line with no diagonal step in it, so that one of floor can be walked. */
void sketch_draw(Sketch *sketch, Mirroring mirroring, Point from, Point to, char cell);
/* The top left of a box that is as near `centre` as the outer wall allows. False if none fits. */
bool sketch_place_box(const Sketch *sketch, Point centre, Point *corner);
/* A ghosts' box with four ghosts and a door, and a corridor round it. */
char sketch_box_cell(Point offset);
void sketch_draw_box(Sketch *sketch, Point corner);
/* Puts a dot on all floor that can be reached from the first player start, and returns how many. */
int sketch_fill(Sketch *sketch);
/* The last row and column move to the new edges, so that an outer wall stays one. */
void sketch_resize(Sketch *sketch, int width, int height);
