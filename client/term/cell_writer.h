/* Hands finished cells to ncurses, which sends the terminal what it has not seen yet. */
#pragma once

#include "client/term/cells/cells.h"

/* Zeroed, it is ready for cell_writer_reset. */
typedef struct {
    Cell *shown; /* owned; what ncurses has been told, row after row */
    bool *stale; /* owned; the pictured cells that have changed, or that it may have written over */
} CellWriter;

/* The next grid will be of ncurses' present size, and is written in full on a cleared screen. */
void cell_writer_reset(CellWriter *writer);
void cell_writer_free(CellWriter *writer);
bool cell_writer_has_news(const CellWriter *writer, const CellGrid *grid);
/* Blocks until the terminal has taken it, and leaves the cursor at home. With `leave_pictured`,
 * those cells are for the caller to draw, and become stale instead. */
void cell_writer_write(CellWriter *writer, const CellGrid *grid, bool leave_pictured);
