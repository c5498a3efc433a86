/* What the mouse did, as a terminal reports it. */
#pragma once

#include <stddef.h>

#include "common/grid/grid.h"

/* These ask a terminal to report buttons, the wheel and drags in the SGR form, and to stop. */
#define MOUSE_REPORTS_ON "\033[?1002h\033[?1006h"
#define MOUSE_REPORTS_OFF "\033[?1006l\033[?1002l"

typedef enum { MOUSE_PRESS, MOUSE_DRAG, MOUSE_RELEASE, MOUSE_WHEEL } MouseAction;

typedef struct {
    MouseAction action;
    Point cell;      /* from 0,0 at the top left */
    bool right;      /* the right button; otherwise the left */
    Direction wheel; /* for MOUSE_WHEEL */
} Mouse;

/* Reads a reply such as "[<0;12;5M". False for any other, and for buttons that have no use. */
bool mouse_parse(const char *reply, Mouse *mouse);
/* A terminal that does not report the mouse sends a notch of the wheel as several arrows at once.
 * Returns the length of one arrow if that is all that was read, and otherwise `length`. */
size_t mouse_trim_notch(const char *bytes, size_t length);
