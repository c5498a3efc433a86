/* What each key does in pacmates-maze, and what hints and the help call it, from one table. */
#pragma once

#include "client/input/key_choices.h"
#include "common/grid/direction.h"

typedef enum {
    IN_LESSON = 1 << 0, /* solve --animate */
    IN_EDITOR = 1 << 1,
    IN_DIALOG = 1 << 2, /* a question, a text field or a list */
} KeyPlace;

/* Actions that share a row of the table follow each other here. */
typedef enum {
    DO_NOTHING,
    DO_UP, /* in the order of Direction */
    DO_RIGHT,
    DO_DOWN,
    DO_LEFT,
    DO_ZOOM,
    DO_HELP,
    DO_QUIT,
    DO_CANCEL,

    DO_PAUSE,
    DO_STEP,
    DO_STEP_BACK,
    DO_FASTER,
    DO_SLOWER,
    DO_FINISH,
    DO_RESTART,
    DO_NEXT_SEARCH,
    DO_RACE,
    DO_MOVE_START,
    DO_MOVE_GOAL,
    DO_FOLLOW,

    DO_BRUSH, /* the first; DO_BRUSH + 1 is the second */
    DO_LAST_BRUSH = DO_BRUSH + 9,
    DO_PAINT,
    DO_PEN,
    DO_ERASE,
    DO_MIRROR,
    DO_FILL,
    DO_UNDO,
    DO_REDO,
    DO_RESIZE,
    DO_START_OVER,
    DO_NEXT_FAULT,
    DO_PLAY,
    DO_TRIAL,
    DO_SAVE,
    DO_SAVE_AS,

    DO_ACCEPT,
    DO_ERASE_LINE,
    DO_YES,
    DO_NO,
} ToolAction;

/* From now on, the keys that the player chose for steering, pause, help and quit work here too.
 * A command whose letter they take moves to its capital. Any other key in use keeps its job. */
void keys_choose(const KeyChoices *choices);

/* DO_NOTHING for a key that does nothing there, and for pasted text. A letter counts in either
 * case, and by its place on the keyboard if the layout is not Latin. */
ToolAction keys_action(KeyPlace place, Key key);

static inline Direction keys_direction(ToolAction action)
{
    return action >= DO_UP && action <= DO_LEFT ? (Direction)(action - DO_UP) : DIR_NONE;
}

typedef struct {
    Key key;           /* the action's main one */
    char name[16];     /* of the keys of its row */
    const char *label; /* for a hint */
    const char *help;
} KeyWords;

/* The action must have a key in that place. */
KeyWords keys_words(KeyPlace place, ToolAction action);
/* The rows of a place's help, from 0. False past the last. */
bool keys_help_row(KeyPlace place, int index, KeyWords *words);
