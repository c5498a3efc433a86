/* Many terminals send the keypad's keys as plain digits, like those of the top row. That matters
 * for 2 alone, which steers down on the keypad and is a callout on the top row. */
#pragma once

#include "client/input/keymap.h"

/* What a key does in a game. `by_keypad` starts false, and remembers how the person last steered:
 * 8, 4 and 6 always steer, and 2 does so until some other key has. */
static inline Action keypad_action(bool *by_keypad, KeyContext context, Key key)
{
    Action action = keymap_action(context, key);
    Action on_keypad = keymap_action(context, key | FROM_KEYPAD);
    if (action_direction(action) != DIR_NONE) {
        *by_keypad = false;
    } else if (action_direction(on_keypad) != DIR_NONE && (action == ACTION_NONE || *by_keypad)) {
        *by_keypad = true;
        return on_keypad;
    }
    return action;
}
