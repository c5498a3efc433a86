/* The keys that a player may change. A bind is one of them, and no two have the same key. */
#pragma once

#include "client/input/key.h"
#include "common/base/problem.h"
#include "common/terms/rows.h"

/* The columns are: id, name in the settings file, label on the Settings screen, and usual key. That
 * screen has them in this order. */
// clang-format off
#define KEY_BINDS(ROW) \
    ROW(BIND_UP,           up,           "Up",                  PRESS_UP) \
    ROW(BIND_LEFT,         left,         "Left",                PRESS_LEFT) \
    ROW(BIND_DOWN,         down,         "Down",                PRESS_DOWN) \
    ROW(BIND_RIGHT,        right,        "Right",               PRESS_RIGHT) \
    ROW(BIND_SECOND_UP,    second_up,    "Second player up",    'w') \
    ROW(BIND_SECOND_LEFT,  second_left,  "Second player left",  'a') \
    ROW(BIND_SECOND_DOWN,  second_down,  "Second player down",  's') \
    ROW(BIND_SECOND_RIGHT, second_right, "Second player right", 'd') \
    ROW(BIND_CALL_HELP,    call_help,    "Call for help",       '1') \
    ROW(BIND_CALL_COOKIE,  call_cookie,  "Call for the cookie", '2') \
    ROW(BIND_CALL_WAIT,    call_wait,    "Call to wait",        '3') \
    ROW(BIND_CALL_FOLLOW,  order_follow, "Order: with me",      '4') \
    ROW(BIND_CALL_GUARD,   order_cookie, "Order: cookie",       '5') \
    ROW(BIND_CALL_HOLD,    order_hold,   "Order: hold",         '6') \
    ROW(BIND_CALL_GO,      order_go,     "Order: go",           '7') \
    ROW(BIND_CHAT,         chat,         "Chat",                't') \
    ROW(BIND_PAUSE,        pause,        "Pause",               'p') \
    ROW(BIND_MUTE,         mute,         "Mute",                'u') \
    ROW(BIND_PLANS,        plans,        "Ghosts' plans",       'o') \
    ROW(BIND_HELP,         help,         "How to play",         '?') \
    ROW(BIND_QUIT,         quit,         "Quit",                'q') \
    ROW(BIND_MODE,         mode,         "Mode",                'g') \
    ROW(BIND_MAZE,         maze,         "Maze",                'm') \
    ROW(BIND_DIFFICULTY,   difficulty,   "Difficulty",          'f') \
    ROW(BIND_BOTS,         bots,         "Bots",                'b') \
    ROW(BIND_KEEP_MAZE,    keep_maze,    "Keep a maze",         'v') \
    ROW(BIND_TAKE_SEAT,    take_seat,    "Take a seat",         'e') \
    ROW(BIND_KICK,         kick,         "Kick",                'x') \
    ROW(BIND_INVITE,       invite,       "Invite",              'i') \
    ROW(BIND_COPY,         copy,         "Copy",                'c') \
    ROW(BIND_LET_IN,       let_in,       "Let in",              'y') \
    ROW(BIND_TURN_AWAY,    turn_away,    "Turn away",           'n') \
    ROW(BIND_MUTE_PLAYER,  mute_player,  "Mute a player",       'z') \
    ROW(BIND_NEW_KEY,      new_key,      "New room key",        'r')
// clang-format on

typedef enum { KEY_BINDS(ROW_ID) BIND_COUNT } KeyBind;

typedef struct {
    const char *name, *label;
    Key usual;
} KeyBindSpec;

extern const KeyBindSpec key_binds[BIND_COUNT];

/* Zeroed, every bind has its usual key. */
typedef struct {
    Key changed[BIND_COUNT];
} KeyChoices;

Key key_choices_get(const KeyChoices *choices, KeyBind bind);
/* BIND_COUNT if no bind has that key. */
KeyBind key_choices_find(const KeyChoices *choices, Key key);
/* A bind that had the key gets this bind's old one, and is returned; otherwise BIND_COUNT is. */
KeyBind key_choices_set(KeyChoices *choices, KeyBind bind, Key key);

/* What a press is stored as, or 0 if no bind can have it: only arrows and characters will do. */
Key key_choice_of_press(Key key);

/* A key as the settings file spells it: a character, or a word such as "space". */
Phrase key_choice_spell(Key key);
/* 0 if the text spells no key that a bind can have. */
Key key_choice_read(const char *text);
