/* What lies over a screen and takes its keys. */
#pragma once

#include "client/input/keymap.h"

typedef enum {
    DIALOG_NONE,
    DIALOG_HELP,
    DIALOG_QUIT,
    DIALOG_CHAT,
    DIALOG_KICK,
    DIALOG_MUTE,
    DIALOG_INVITE,
    DIALOG_NEW_KEY,
    DIALOG_FULL,  /* the room had no seat, and the client has ended */
    DIALOG_MODES, /* these three are the lobby's lists */
    DIALOG_STAGES,
    DIALOG_MAZES,
} Dialog;

static inline bool dialog_is_list(Dialog dialog)
{
    return dialog >= DIALOG_MODES;
}

static inline bool dialog_lists_people(Dialog dialog)
{
    return dialog == DIALOG_KICK || dialog == DIALOG_MUTE;
}

/* Any key closes a dialog, except that the key for quitting always asks that question. True if the
 * person said yes to it. */
static inline bool dialog_press(Dialog *dialog, Key key)
{
    if ((key & FROM_PASTE) || key_is_wheel(key) || key == PRESS_SUSPEND || key == PRESS_CONTINUE)
        return false;
    Action action = keymap_action(KEYS_QUESTION, key);
    bool quits = *dialog == DIALOG_QUIT && action == ACTION_YES;
    *dialog = action == ACTION_QUIT ? DIALOG_QUIT : DIALOG_NONE;
    return quits;
}
