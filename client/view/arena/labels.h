/* Puts words into the maze where they hide nothing that matters, and no other words. */
#pragma once

#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"

/* Figures, fixtures and their labels, and the tiles of a strike. */
enum { MAX_TAKEN = 4 * MAX_ACTORS + KEPT_POPUPS + 64 + MAX_BLAST_TILES };

typedef struct {
    Canvas *canvas;
    Rect window;
    Rect taken[MAX_TAKEN];
    int taken_count;
} Labels;

/* No later label goes on these cells. */
void labels_spare(Labels *labels, Rect cells);
/* Centres the label on `at`, and then moves it as far as it takes to be in the window. False, with
 * nothing drawn, if that place is taken. */
bool labels_put(Labels *labels, Point at, const char *text, Style style);
/* Takes the nearest free place round the figure, if there is one. */
void labels_put_near(Labels *labels, Rect figure, const char *text, Style style);
