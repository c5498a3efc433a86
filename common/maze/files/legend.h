/* A legend is what --legend says that a file's symbols mean. A symbol is one character, or a whole
 * number in a table. It is for this folder only. */
#pragma once

#include "common/base/problem.h"

enum { LEGEND_MAX_SYMBOLS = 32, LEGEND_SYMBOL_SIZE = 8 };

typedef struct {
    char symbol[LEGEND_SYMBOL_SIZE];
    char cell; /* It is a character of a drawing. */
} LegendEntry;

/* A zeroed Legend names nothing. */
typedef struct {
    LegendEntry entries[LEGEND_MAX_SYMBOLS];
    int count;
} Legend;

/* Reads a list such as "wall=X,floor=_". NULL gives a legend that names nothing. */
bool legend_parse(const char *text, Legend *legend, Problem *problem);

/* Returns the cell that a symbol of `length` bytes stands for, or 0 if the legend does not name
 * it. */
char legend_cell(const Legend *legend, const char *symbol, int length);

bool legend_has_cell(const Legend *legend, char cell);
