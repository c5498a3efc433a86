/* What a terminal can show, and the stand-ins for glyphs that it lacks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GLYPHS_ASCII,
    GLYPHS_CONSOLE, /* the Linux console's font: square corners and some accents, no half blocks */
    GLYPHS_UNICODE,
} Repertoire;

typedef struct {
    Repertoire glyphs;
    bool colour;
} Display;

static inline bool display_has_blocks(Display display)
{
    return display.glyphs == GLYPHS_UNICODE;
}

/* The largest scale at which a maze can be drawn on it. */
int display_max_scale(Display display);
/* The glyph itself if the display has it, or else the most similar one, of one column. */
int32_t display_glyph(Display display, int32_t glyph);
