/* A maze with a search drawn over it, one ASCII symbol a tile. Colour only adds to the symbols. */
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
const char *diagram_legend(Algorithm algorithm);

/* The symbol for what a search has made of a tile, or `beneath` if it has not been there. */
char diagram_mark_symbol(const Search *search, Point at, char beneath);

/* Both draw over a drawing of the whole maze. In the tree, each tile points toward the start. */
void diagram_draw_search(Grid *diagram, const Search *search, const SearchQuery *query);
void diagram_draw_tree(Grid *diagram, const Search *search, Point from);

/* Prints to standard output: as plain text, or to a terminal in colour and with square tiles.
 * Where a terminal is too narrow it prints a note in the diagram's place, and returns false. */
bool diagram_print(const Grid *diagram);
