/* A page with a list beside a picture of the maze in its marked row. */
#pragma once

#include "client/mazetool/kit/window.h"

typedef struct {
    const char *title, *advice;
    int count;
    void *self;
    const char *(*label)(void *self, int row);
    /* Gives rows for the chooser to own, or a grid with no tiles. Left and Right ask again. */
    Grid (*preview)(void *self, int row);
    /* If this is set, row 0 is a field to type in. */
    char *text;
    size_t text_size;
    const char *complaint; /* about the last choice, or NULL */
} ChooserSpec;

/* Returns the chosen row, or -1. The caller then owns `preview`, which may be NULL. */
int chooser_show(Window *window, const ChooserSpec *spec, Grid *preview);
