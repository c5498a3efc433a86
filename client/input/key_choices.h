/* The keys that a player may change. A bind is one of them, and no two have the same key. */
#pragma once

#include "client/input/key.h"
#include "common/base/problem.h"

/* In the order of the Settings screen. */
typedef enum {
    BIND_UP,
    BIND_LEFT,
    BIND_DOWN,
    BIND_RIGHT,
    BIND_SECOND_UP,
    BIND_SECOND_LEFT,
    BIND_SECOND_DOWN,
    BIND_SECOND_RIGHT,
    BIND_CALL_HELP,
    BIND_CALL_COOKIE,
    BIND_CALL_WAIT,
    BIND_CALL_FOLLOW,
    BIND_CALL_GUARD,
    BIND_CALL_HOLD,
    BIND_CALL_GO,
    BIND_CHAT,
    BIND_PAUSE,
    BIND_MUTE,
    BIND_PLANS,
    BIND_HELP,
    BIND_QUIT,
    BIND_MODE,
    BIND_MAZE,
    BIND_DIFFICULTY,
    BIND_BOTS,
    BIND_KEEP_MAZE,
    BIND_TAKE_SEAT,
    BIND_KICK,
    BIND_INVITE,
    BIND_COPY,
    BIND_LET_IN,
    BIND_TURN_AWAY,
    BIND_MUTE_PLAYER,
    BIND_NEW_KEY,
    BIND_COUNT,
} KeyBind;

typedef struct {
    const char *name;  /* in the settings file */
    const char *label; /* on the screen */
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
