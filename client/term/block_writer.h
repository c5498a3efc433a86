/* Sends a maze that is drawn in cells, on a terminal with xterm's 256 colours. ncurses would go row
 * by row and name two colours for nearly every cell of a figure. Going colour by colour, with
 * reverse video for upturned blocks, takes half the bytes. */
#pragma once

#include "client/term/cells/cells.h"
#include "common/base/buffer.h"

/* Appends the cells that are `stale`. That has a flag for each cell of the grid, and is left all
 * false. It moves the cursor, and both finds and leaves the colours as those of plain text. */
void block_writer_draw(const CellGrid *grid, bool *stale, Buffer *out);
