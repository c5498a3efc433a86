/* What a player has chosen for every run. The file, the screen and the flags all use one table. */
#pragma once

#include "client/input/key_choices.h"
#include "common/base/problem.h"
#include "protocol/protocol.h"

typedef enum {
    SETTING_NAME,
    SETTING_GRAPHICS, /* these five take one of a list of words */
    SETTING_SOUND,
    SETTING_VOLUME,
    SETTING_EFFECTS,
    SETTING_COLOURS,
    SETTING_FIRST_KEY, /* then one for each KeyBind */
    SETTING_COUNT = SETTING_FIRST_KEY + BIND_COUNT,
} Setting;

/* The indexes of the values in their lists. The volume's is one less than the volume. */
enum { WORD_AUTO, WORD_PIXELS, WORD_CELLS, WORD_KITTY, WORD_SIXEL };
enum { WORD_SOUND_ON = 1, WORD_SOUND_OFF };
enum { WORD_CALM = 1 };
enum { WORD_COLOUR_BLIND = 1 };

typedef struct {
    char name[NAME_SIZE];         /* or empty, for the login name */
    int words[SETTING_FIRST_KEY]; /* each one's place in its list */
    KeyChoices keys;
} Settings;

typedef struct {
    const char *name, *label;
    const char *const *words; /* or NULL */
    int word_count;
    const char *help;
} SettingSpec;

static inline bool setting_is_key(Setting setting)
{
    return setting >= SETTING_FIRST_KEY;
}

static inline KeyBind setting_job(Setting setting)
{
    return (KeyBind)(setting - SETTING_FIRST_KEY);
}

SettingSpec setting_spec(Setting setting);
/* SETTING_COUNT if there is none of that name. */
Setting setting_named(const char *name);

Settings settings_usual(void);
Phrase settings_get(const Settings *settings, Setting setting);
/* In any setting from `first` to `last`. */
bool settings_differ(const Settings *a, const Settings *b, Setting first, Setting last);
/* False, with nothing changed, for a bad value. `called` is what the problem calls the setting. */
bool settings_set(Settings *settings, Setting setting, const char *text, const char *called,
                  Problem *problem);
/* To the next word, or with -1 to the one before. */
void settings_turn(Settings *settings, Setting setting, int step);
