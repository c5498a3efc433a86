/* What each key does in the game and in the maze tool, and what hints and the help screen call it.
 * All of that comes from one table, so no other file names a key. */
#pragma once

#include <stdbool.h>

#include "client/input/key_choices.h"
#include "common/grid/direction.h"

/* Where the person is. Wherever a function takes one of these, it takes a union of them too. */
typedef enum {
    KEYS_PLAY = 1 << 0,     /* a game that is under way, or paused */
    KEYS_LOBBY = 1 << 1,    /* a room between games */
    KEYS_MENU = 1 << 2,     /* the title page */
    KEYS_ROOMS = 1 << 3,    /* the list of a server's rooms */
    KEYS_FORM = 1 << 4,     /* a text field of the menu */
    KEYS_CHAT = 1 << 5,     /* the text field of a game */
    KEYS_QUESTION = 1 << 6, /* a dialog that asks a question */
    KEYS_PEOPLE = 1 << 7,   /* the dialog that asks whom to kick or to mute */
    KEYS_REPLAY = 1 << 8,   /* pacmates replay */
    KEYS_LIST = 1 << 9,     /* a list of modes, mazes or scores, or the journey's map */
    KEYS_SECOND = 1 << 10,  /* the second player at this keyboard, whose keys come first */
    KEYS_EDITOR = 1 << 11,  /* pacmates-maze edit */
    KEYS_LESSON = 1 << 12,  /* pacmates-maze solve --animate */
    KEYS_PROMPT = 1 << 13,  /* a question, a text field or a list of the maze tool */

    KEYS_GAME = KEYS_PLAY | KEYS_LOBBY,
    KEYS_ANYWHERE = (KEYS_SECOND << 1) - 1, /* in pacmates */
    KEYS_TOOL = KEYS_EDITOR | KEYS_LESSON,
} KeyContext;

/* Actions that share a row of the table, such as the four directions, follow each other here. */
typedef enum {
    ACTION_NONE,
    ACTION_INTERRUPT,
    ACTION_SUSPEND,
    ACTION_REDRAW,
    ACTION_HELP,
    ACTION_QUIT,

    ACTION_UP, /* in the order of Direction */
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_READY,
    ACTION_CALL_HELP, /* in the order of Callout */
    ACTION_CALL_COOKIE,
    ACTION_CALL_WAIT,
    ACTION_CALL_FOLLOW,
    ACTION_CALL_GUARD,
    ACTION_CALL_HOLD,
    ACTION_CALL_GO,
    ACTION_CHAT,
    ACTION_PAUSE,
    ACTION_PLAY_ON,
    ACTION_RETRY,
    ACTION_PLANS,
    ACTION_MUTE,
    ACTION_MODE,
    ACTION_MAZE, /* or the journey's stage */
    ACTION_DIFFICULTY,
    ACTION_BOTS,
    ACTION_KEEP_MAZE,
    ACTION_TAKE_SEAT,
    ACTION_KICK,
    ACTION_MUTE_PLAYER,
    ACTION_INVITE,
    ACTION_NEW_KEY,
    ACTION_COPY,
    ACTION_LET_IN,
    ACTION_TURN_AWAY,
    ACTION_FOLLOW,

    ACTION_PREVIOUS_ROW,
    ACTION_NEXT_ROW,
    ACTION_ACCEPT,
    ACTION_BACK,
    ACTION_WATCH,
    ACTION_OTHER_ROOM,
    ACTION_REFRESH,
    ACTION_FORGET,
    ACTION_ERASE,
    ACTION_ERASE_LINE,
    ACTION_YES,
    ACTION_NO,
    ACTION_PICK, /* the first row, seat, tenth or brush; ACTION_PICK + 1 is the second */
    ACTION_PICK_LAST = ACTION_PICK + 9,

    ACTION_REWIND,
    ACTION_FORWARD,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_STEP,

    ACTION_STEP_BACK,
    ACTION_FINISH,
    ACTION_RESTART,
    ACTION_NEXT_SEARCH,
    ACTION_RACE,
    ACTION_MOVE_START,
    ACTION_MOVE_GOAL,
    ACTION_ZOOM,

    ACTION_PAINT,
    ACTION_PEN,
    ACTION_MIRROR,
    ACTION_FILL,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_RESIZE,
    ACTION_START_OVER,
    ACTION_NEXT_FAULT,
    ACTION_PLAYTEST,
    ACTION_TRIAL,
    ACTION_SAVE,
    ACTION_SAVE_AS,
} Action;

/* From now on the keys, and all words about them, follow these choices. */
void keymap_choose(const KeyChoices *chosen);

/* ACTION_NONE for a key that does nothing there, and for pasted text. Outside text fields a letter
 * counts in either case, and by its place on the keyboard if the layout is not Latin. */
Action keymap_action(KeyContext context, Key key);

typedef enum { STEERED_NOT_YET, STEERED_BY_KEYPAD, STEERED_OTHERWISE } LastSteering;

/* Many terminals send the keypad's keys as plain digits, which steer there but are callouts on the
 * top row. So digits are the keypad's for a person who last steered with it. 8 always steers, and
 * so do 4 and 6 until some other key has. */
Action keymap_game_action(LastSteering *last, KeyContext context, Key key);

/* DIR_NONE unless it is one of the four directions. */
static inline Direction action_direction(Action action)
{
    return action >= ACTION_UP && action <= ACTION_LEFT ? (Direction)(action - ACTION_UP)
                                                        : DIR_NONE;
}

/* -1 for up, 1 for down, and otherwise 0. */
static inline int action_rows_down(Action action)
{
    return (action == ACTION_DOWN) - (action == ACTION_UP);
}

/* Likewise for left and right. */
static inline int action_columns_right(Action action)
{
    return (action == ACTION_RIGHT) - (action == ACTION_LEFT);
}

/* From 0, or -1 unless it picks something. */
static inline int action_picked(Action action)
{
    return action >= ACTION_PICK && action <= ACTION_PICK_LAST ? (int)(action - ACTION_PICK) : -1;
}

typedef struct {
    char text[48];
} KeyName;

KeyName keymap_name_of_key(Key key);

/* The words for a row of the table. */
typedef struct {
    KeyName keys;      /* for a hint: "q", "↑ ↓", "←↑↓→" */
    const char *label; /* for a hint: "steer" */
    KeyName help_keys; /* only from keymap_help_row: "q", "arrows WASD hjkl" */
    const char *help;  /* for the help screen; NULL if it is left out there */
} KeyHint;

/* The action must have a key in the context, for these four. */
Key keymap_main_key(KeyContext context, Action action);
KeyName keymap_key_name(KeyContext context, Action action); /* of that key: "Enter" */
KeyHint keymap_hint(KeyContext context, Action action);     /* of the whole row that it is in */
KeyName keymap_all_keys(KeyContext context, Action action); /* of that row, as its help has them */
/* The rows of a context's help screen, from 0. False past the last. */
bool keymap_help_row(KeyContext context, int index, KeyHint *hint);
