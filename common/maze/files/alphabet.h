/* An alphabet is the symbols that one file uses, with the cell that each stands for.
 *
 * What a letter means can depend on the whole file: a lone G is the goal beside an S, and a ghost
 * beside a P. So a reader first draws the maze in one-byte codes, then settles what each code
 * means, and translates them last. A meaning that the legend gives always wins. */
#pragma once

#include "common/grid/grid.h"
#include "common/maze/files/legend.h"
#include "common/maze/files/source.h"

/* Beside P, these letters may mark a start or a goal. */
#define ALPHABET_END_LETTERS "SEFGABsefg"

/* Returns whether people draw walls with this character, beside % and #. */
bool alphabet_is_usual_wall(int32_t codepoint);

/* An ASCII character is its own code. Other symbols are numbered from there as they come. */
enum { ALPHABET_ASCII = 128, ALPHABET_SIZE = ALPHABET_ASCII + 2 * LEGEND_MAX_SYMBOLS };

typedef struct {
    char text[LEGEND_SYMBOL_SIZE]; /* It is empty for ASCII. */
    char cell;                     /* It is 0 while the symbol has no meaning. */
    bool in_legend;
    int count;
    SourceLine line; /* The symbol first stands here. */
    int offset;
} Symbol;

typedef struct {
    const Source *source; /* It is borrowed, for errors. */
    Symbol symbols[ALPHABET_SIZE];
    int size;
} Alphabet;

void alphabet_start(Alphabet *alphabet, const Source *source, const Legend *legend);

/* Counts the symbol of `length` bytes at this place in the file, and returns its code. */
uint8_t alphabet_count(Alphabet *alphabet, const SourceLine *line, int offset, int length);

/* Gives each of the ASCII `symbols` the cell at its place in `cells`, unless the legend names it.
 */
void alphabet_define(Alphabet *alphabet, const char *symbols, const char *cells);

/* Returns whether the file has a symbol that stands for this cell. */
bool alphabet_has_cell(const Alphabet *alphabet, char cell);

/* Finds the usual letters for a start and a goal. `pairs` lists them two by two, as in "SGAB". */
void alphabet_find_ends(Alphabet *alphabet, const char *pairs);

/* Returns the first symbol in the file that has no meaning, or NULL. `kinds` may be NULL. */
Symbol *alphabet_first_unknown(Alphabet *alphabet, int *kinds);

/* Refuses a reading that is possible but implausible, with `doubt` as its cause. It rests on what
 * one ASCII symbol is taken for, so a legend that names the symbol settles it, and this passes. */
bool alphabet_doubt(const Alphabet *alphabet, char symbol, const SourceLine *line, int offset,
                    const char *doubt);

/* Fails on a symbol that has no meaning, which it names before `complaint`, on a second goal, or on
 * a digit that is too common to be a start. */
bool alphabet_check(Alphabet *alphabet, const char *complaint);

/* Turns a grid of codes into a drawing. */
void alphabet_translate(const Alphabet *alphabet, Grid *grid);
