/* The kitty graphics protocol. Each sprite is sent once, and from then on only placed. */
#pragma once

#include "client/term/pixels/compositor.h"
#include "common/base/buffer.h"

/* Zeroed, it is ready. */
typedef struct {
    int sprites_sent;
    int last_patch_id;
} Kitty;

/* Appends the placements that have changed. It moves the cursor. */
void kitty_draw(Kitty *kitty, Compositor *compositor, Buffer *out);
/* Appends what takes every sprite off the screen and out of the terminal's memory. The compositor
 * must then be freed. */
void kitty_forget(Kitty *kitty, Buffer *out);
