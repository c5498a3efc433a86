/* The keys that a player may change. No two jobs ever have the same key. */
#pragma once

#include "client/input/key.h"

/* In the order of the Settings screen. */
typedef enum {
    JOB_UP,
    JOB_LEFT,
    JOB_DOWN,
    JOB_RIGHT,
    JOB_SECOND_UP,
    JOB_SECOND_LEFT,
    JOB_SECOND_DOWN,
    JOB_SECOND_RIGHT,
    JOB_CALL_HELP,
    JOB_CALL_COOKIE,
    JOB_CALL_WAIT,
    JOB_CHAT,
    JOB_PAUSE,
    JOB_MUTE,
    JOB_PLANS,
    JOB_HELP,
    JOB_QUIT,
    JOB_MODE,
    JOB_MAZE,
    JOB_DIFFICULTY,
    JOB_BOTS,
    JOB_KEEP_MAZE,
    JOB_TAKE_SEAT,
    JOB_KICK,
    JOB_INVITE,
    JOB_COPY,
    JOB_LET_IN,
    JOB_TURN_AWAY,
    JOB_COUNT,
} KeyJob;

typedef struct {
    const char *name;  /* in the settings file */
    const char *label; /* on the screen */
    Key usual;
} KeyJobSpec;

extern const KeyJobSpec key_jobs[JOB_COUNT];

/* Zeroed, every job has its usual key. */
typedef struct {
    Key changed[JOB_COUNT];
} KeyChoices;

Key key_choices_get(const KeyChoices *choices, KeyJob job);
/* JOB_COUNT if no job has that key. */
KeyJob key_choices_find(const KeyChoices *choices, Key key);
/* A job that had the key gets this job's old one, and is returned; otherwise JOB_COUNT is. */
KeyJob key_choices_set(KeyChoices *choices, KeyJob job, Key key);

/* What a press is stored as, or 0 if no job can have it: only arrows and characters will do. */
Key key_choice_of_press(Key key);

typedef struct {
    char text[16];
} KeyWord;

/* A key as the settings file spells it: a character, or a word such as "space". */
KeyWord key_choice_spell(Key key);
/* 0 if the text spells no key that a job can have. */
Key key_choice_read(const char *text);
