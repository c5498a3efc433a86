/* Finds out whether the terminal shows images, by asking it. Nothing waits for the answers. */
#pragma once

#include "common/base/buffer.h"
#include "common/grid/grid.h"

typedef enum {
    GRAPHICS_AUTO,
    GRAPHICS_PIXELS,
    GRAPHICS_CELLS,
    GRAPHICS_KITTY,
    GRAPHICS_SIXEL,
} Graphics;

typedef enum { IMAGES_NONE, IMAGES_KITTY, IMAGES_SIXEL } ImageProtocol;

typedef struct {
    ImageProtocol protocol;
    Point cell; /* its size in pixels; 0, 0 with IMAGES_NONE */
} ImageSupport;

/* What is known of a terminal that its answers do not tell. */
typedef enum {
    QUIRK_NONE,
    QUIRK_PLACES_RIGHT,   /* it draws our kitty placements as they are meant */
    QUIRK_FORGETS_SIXELS, /* a part that another window has covered comes back black */
} TerminalQuirk;

/* Zero it and set `wish`. */
typedef struct {
    Graphics wish;
    bool asked, answered;
    bool has_kitty, has_sixel;
    TerminalQuirk quirk;
    Point cell; /* as the terminal gave it, or 0, 0 */
} Probe;

/* Appends the questions. After the first time only the cell's size is asked, which a change of font
 * changes. */
void probe_ask(Probe *probe, Buffer *out);
/* `reply` is as the decoder gives it. Returns whether it told anything new. */
bool probe_take_reply(Probe *probe, const char *reply);
/* For a window of that size in cells, and in pixels if the system knows it, or else 0, 0. */
ImageSupport probe_verdict(const Probe *probe, Point cells, Point pixels);
