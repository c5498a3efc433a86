/* Every sound of the game is written as notes. */
#pragma once

#include <stdint.h>

typedef enum {
    SOUND_BITE_DOWN, /* Dots alternate between these two. */
    SOUND_BITE_UP,
    SOUND_COOKIE,
    SOUND_GHOST,
    SOUND_FRUIT,
    SOUND_CAUGHT,
    SOUND_TEAMMATE_DOWN,
    SOUND_REVIVE,
    SOUND_LIFE_LOST,
    SOUND_EXTRA_LIFE,
    SOUND_LINK,
    SOUND_TEAMWORK,
    SOUND_POWER_UP,
    SOUND_CALL_HELP, /* These are in the order of Callout. */
    SOUND_CALL_COOKIE,
    SOUND_CALL_WAIT,
    SOUND_CALL_FOLLOW,
    SOUND_CALL_GUARD,
    SOUND_CALL_HOLD,
    SOUND_CALL_GO,
    SOUND_BOT_SAYS,
    SOUND_START,
    SOUND_GO,
    SOUND_CLEARED,
    SOUND_GAME_OVER,
    SOUND_WON,
    SOUND_COUNT,
    SOUND_NONE = SOUND_COUNT,
} Sound;

#define SOUND_BIT(sound) (UINT32_C(1) << (sound))

/* A siren hums under the other sounds while a game runs. */
typedef enum { SIREN_OFF, SIREN_HUNTERS, SIREN_COOKIE } SirenKind;

typedef struct {
    SirenKind kind;
    int urgency; /* The siren rises and quickens with this percentage. */
} Siren;

/* Cues say what is to be heard from now on. */
typedef struct {
    uint32_t starts; /* It is a set of SOUND_BIT. */
    Siren siren;
} Cues;

typedef enum { TIMBRE_ROUND, TIMBRE_HOLLOW, TIMBRE_REEDY, TIMBRE_COUNT } Timbre;

/* Pitches are MIDI's numbers, in which 69 is 440 Hz and 12 more is an octave up. 0 is a rest. */
typedef struct {
    uint8_t pitch;
    uint16_t ms;
    int8_t slide; /* By its end, the note has moved this many semitones. */
} Note;

/* A part is one voice's share of a sound. Its notes end with one of no length. */
typedef struct {
    Timbre timbre;
    int level; /* It is a percentage of full scale. */
    const Note *notes;
} Part;

enum { PARTS_PER_SOUND = 2 };

/* A part that is not used has no notes. */
extern const Part sound_parts[SOUND_COUNT][PARTS_PER_SOUND];
