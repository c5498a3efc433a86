/* What the terminal's type can do. Its terminfo entry is read once, and no file is needed after. */
#pragma once

#include "client/term/device/display.h"
#include "common/base/problem.h"

enum { TERMINFO_STRING_BYTES = 256 };

typedef struct {
    Display display;
    bool has_256_colours;   /* otherwise a display with colour has 8 */
    bool erases_in_colour;  /* an erased cell takes the current background */
    bool scrolls_at_corner; /* writing the bottom right cell would scroll the screen */
    /* These switch the alternate screen on and off, and with it the mode in which the keypad sends
     * other bytes than the row of digits. */
    char enter[TERMINFO_STRING_BYTES], leave[TERMINFO_STRING_BYTES];
    char clear[TERMINFO_STRING_BYTES];
} Terminfo;

/* Goes by TERM, NO_COLOR and the locale, and writes nothing to the terminal. Fails for a type that
 * does not move its cursor as a VT100 does. */
bool terminfo_read(Terminfo *info, bool ascii, Problem *problem);
