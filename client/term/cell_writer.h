/* Hands finished cells to ncurses, which sends the terminal what it has not seen yet. */
#pragma once

#include "client/term/cells.h"

/* Zeroed, it is ready for cell_writer_reset. */
typedef struct {
    Cell *shown; /* owned; what ncurses has been told, row after row */
} CellWriter;

/* The next grid will be of ncurses' present size, and is written in full on a cleared screen. */
void cell_writer_reset(CellWriter *writer);
void cell_writer_free(CellWriter *writer);
bool cell_writer_has_news(const CellWriter *writer, const CellGrid *grid);
/* Blocks until the terminal has taken it. */
void cell_writer_write(CellWriter *writer, const CellGrid *grid);
