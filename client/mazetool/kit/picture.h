/* A maze with a search drawn over it, one ASCII symbol a tile. Colour only adds to the symbols. */
#pragma once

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

const char *picture_legend(Algorithm algorithm);

/* The symbol for what a search has made of a tile, or `beneath` if it has not been there. */
char picture_mark_symbol(const Search *search, Point at, char beneath);

/* Both draw over a picture of the whole maze. In the tree, each tile points toward the start. */
void picture_draw_search(Grid *picture, const Search *search, const SearchQuery *query);
void picture_draw_tree(Grid *picture, const Search *search, Point from);

/* Prints to standard output: as plain text, or to a terminal in colour and with square tiles.
 * Where a terminal is too narrow it prints a note in the picture's place, and returns false. */
bool picture_print(const Grid *picture);
