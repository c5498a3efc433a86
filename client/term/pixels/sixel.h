/* Sixel graphics. The terminal keeps no sprites, so every cell that has changed is painted anew. */
#pragma once

#include "client/term/pixels/compositor.h"
#include "common/base/buffer.h"

/* Appends what has changed in the collage, and the pictured cells that are `stale` already. That
 * has a flag for each cell of the grid, and is left all false. It moves the cursor. */
void sixel_draw(const Compositor *compositor, const CellGrid *grid, bool *stale, Buffer *out);
/* Only a pictured cell becomes stale. */
void sixel_set_stale(const CellGrid *grid, bool *stale, Rect cells, bool value);
