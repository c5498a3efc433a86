/* A key press: a Unicode character, or one of these. */
#pragma once

#include <stdint.h>

#include "common/grid/direction.h"

typedef int32_t Key;

enum {
    PRESS_INTERRUPT = 3, /* Ctrl-C, and any signal that asks the client to end */
    PRESS_BACKSPACE = '\b',
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_REDRAW = 12,     /* Ctrl-L */
    PRESS_ERASE_LINE = 21, /* Ctrl-U */
    PRESS_SUSPEND = 26,    /* Ctrl-Z */
    PRESS_ESCAPE = 27,

    PRESS_UP = 0x110000, /* past Unicode; in the order of Direction */
    PRESS_RIGHT,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_CONTINUE, /* back from Ctrl-Z */
    PRESS_OTHER,    /* a key that the game has no use for, such as F5 */
};

/* One of these is added to a character that did not come from the main keys. */
enum { FROM_KEYPAD = 1 << 24, FROM_PASTE = 1 << 25 };

/* What the key types into a text field, if that is printable. */
static inline int32_t key_character(Key key)
{
    return key & ~(FROM_KEYPAD | FROM_PASTE);
}

/* Caps Lock changes no command. */
static inline Key key_lower(Key key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

static inline Direction key_arrow(Key key)
{
    return key >= PRESS_UP && key <= PRESS_LEFT ? (Direction)(key - PRESS_UP) : DIR_NONE;
}

/* Arrows, WASD and hjkl. */
static inline Direction key_direction(Key key)
{
    for (Direction dir = DIR_UP; dir < DIR_NONE; dir++)
        if (key_lower(key) == "wdsa"[dir] || key_lower(key) == "kljh"[dir])
            return dir;
    return key_arrow(key);
}
