#include "client/input/mouse.h"

#include <stdlib.h>
#include <string.h>

/* The parts of a report's first number. Its other bits are Shift, Alt and Ctrl. */
enum { BUTTON_BITS = 3, LEFT_BUTTON = 0, RIGHT_BUTTON = 2, MOVED = 32, WHEEL = 64, EXTRA = 128 };

enum { MAX_DIGITS = 4, ARROW_BYTES = 3, LEAST_NOTCH_BYTES = 3 * ARROW_BYTES };

bool mouse_parse(const char *reply, Mouse *mouse)
{
    static const Direction wheels[] = {DIR_UP, DIR_DOWN, DIR_LEFT, DIR_RIGHT};
    if (strncmp(reply, "[<", 2) != 0)
        return false;
    const char *at = reply + 1;
    int numbers[3];
    for (int i = 0; i < 3; i++) {
        size_t digits = *at == (i == 0 ? '<' : ';') ? strspn(at + 1, "0123456789") : 0;
        if (digits == 0 || digits > MAX_DIGITS)
            return false;
        numbers[i] = (int)strtol(at + 1, NULL, 10);
        at += 1 + digits;
    }
    int code = numbers[0], button = code & BUTTON_BITS;
    if ((*at != 'M' && *at != 'm') || code >= EXTRA)
        return false;
    *mouse = (Mouse){.action = *at == 'm'     ? MOUSE_RELEASE
                               : code & WHEEL ? MOUSE_WHEEL
                               : code & MOVED ? MOUSE_DRAG
                                              : MOUSE_PRESS,
                     .cell = {numbers[1] - 1, numbers[2] - 1},
                     .right = button == RIGHT_BUTTON,
                     .wheel = wheels[button]};
    return mouse->action == MOUSE_WHEEL || button == LEFT_BUTTON || button == RIGHT_BUTTON;
}

size_t mouse_trim_notch(const char *bytes, size_t length)
{
    bool is_notch = length >= LEAST_NOTCH_BYTES && length % ARROW_BYTES == 0 &&
                    bytes[0] == '\033' && (bytes[2] == 'A' || bytes[2] == 'B') &&
                    memcmp(bytes, bytes + ARROW_BYTES, length - ARROW_BYTES) == 0;
    return is_notch ? ARROW_BYTES : length;
}
