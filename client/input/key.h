/* A key press: a Unicode character, or one of these. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int32_t Key;

enum {
    PRESS_INTERRUPT = 3, /* Ctrl-C, and any signal that asks the client to end */
    PRESS_CTRL_D = 4,
    PRESS_BACKSPACE = '\b',
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_REDRAW = 12,     /* Ctrl-L */
    PRESS_ERASE_LINE = 21, /* Ctrl-U */
    PRESS_SUSPEND = 26,    /* Ctrl-Z */
    PRESS_ESCAPE = 27,

    PRESS_UP = 0x110000, /* past Unicode */
    PRESS_RIGHT,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_DELETE,
    PRESS_WHEEL_UP, /* one notch */
    PRESS_WHEEL_DOWN,
    PRESS_CONTINUE, /* no key: the process was stopped, and runs again */
    PRESS_OTHER,    /* a key that the game has no use for, such as F5 */
};

/* One of these is added to a character that did not come from the main keys. */
enum { FROM_KEYPAD = 1 << 24, FROM_PASTE = 1 << 25 };

/* The key without that mark. */
static inline int32_t key_character(Key key)
{
    return key & ~(FROM_KEYPAD | FROM_PASTE);
}

static inline bool key_is_wheel(Key key)
{
    return key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN;
}

static inline bool key_is_character(Key key)
{
    return key_character(key) < PRESS_UP;
}
