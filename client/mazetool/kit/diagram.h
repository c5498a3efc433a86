/* A diagram is a maze with a search over it, one ASCII symbol a tile. Colour is only an extra. */
#pragma once

#include "client/view/draw/canvas.h"
#include "common/maze/maze.h"
#include "common/search/trace.h"

enum {
    SYMBOL_START = 'S',
    SYMBOL_GOAL = 'E',
    SYMBOL_IN_HAND = '@',
    SYMBOL_PATH = '*',
    SYMBOL_VISITED = '+',
    SYMBOL_BACKTRACKED = 'x',
    SYMBOL_QUEUED = '?',
    SYMBOL_UNREACHABLE = '!',
};

/* A symbol is one of those, or a character of a maze's rows. */
Style diagram_style(char symbol);

/* Returns the symbol for what a search has made of a tile, or `beneath` if it has not been
 * there. */
char diagram_mark_symbol(const Search *search, Point at, char beneath);

/* Prints to standard output: as plain text, or to a terminal in colour and with square tiles.
 * Where a terminal is too narrow it prints a note in the diagram's place. */
void diagram_print(const Grid *diagram, const char *legend);
