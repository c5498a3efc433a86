#include "client/model/profile/settings.h"

#include <string.h>
#include <strings.h>

#include "client/model/address/address.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/options.h"
#include "common/base/text.h"

enum { USUAL_VOLUME = 8 };

#define WORDS(...) (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))

static const SettingSpec specs[SETTING_FIRST_KEY] = {
    [SETTING_NAME] = {"name", "Name", NULL, 0,
                      "What others see. With none, it is your login name."},
    [SETTING_GRAPHICS] = {"graphics", "Graphics",
                          WORDS("auto", "pixels", "cells", "kitty", "sixel"),
                          "Auto draws with pixels where it can. Kitty and sixel force a protocol."},
    [SETTING_SOUND] = {"sound", "Sound", WORDS("auto", "on", "off"),
                       "Auto is on, unless you are logged in over ssh."},
    [SETTING_VOLUME] = {"volume", "Volume",
                        WORDS("1", "2", "3", "4", "5", "6", "7", "8", "9", "10"), "From 1 to 10."},
    [SETTING_EFFECTS] = {"effects", "Effects", WORDS("full", "calm"),
                         "Calm has no blinking, and no flying sparks."},
    [SETTING_COLOURS] = {"colours", "Colours", WORDS("arcade", "colour-blind"),
                         "The second set suits all three kinds of colour blindness."},
};

SettingSpec setting_spec(Setting setting)
{
    if (!setting_is_key(setting))
        return specs[setting];
    const KeyBindSpec *bind = &key_binds[setting_job(setting)];
    bool is_seconds = bind >= &key_binds[BIND_SECOND_UP] && bind <= &key_binds[BIND_SECOND_RIGHT];
    return (SettingSpec){bind->name, bind->label, NULL, 0,
                         is_seconds ? "With no second player, these keys steer you too." : ""};
}

Setting setting_named(const char *name)
{
    Setting setting = 0;
    while (setting < SETTING_COUNT && strcasecmp(setting_spec(setting).name, name) != 0)
        setting++;
    return setting;
}

Settings settings_usual(void)
{
    return (Settings){.words[SETTING_VOLUME] = USUAL_VOLUME - 1};
}

Phrase settings_get(const Settings *settings, Setting setting)
{
    if (setting_is_key(setting))
        return key_choice_spell(key_choices_get(&settings->keys, setting_job(setting)));
    return phrase_format("%s", setting == SETTING_NAME
                                   ? settings->name
                                   : specs[setting].words[settings->words[setting]]);
}

bool settings_differ(const Settings *a, const Settings *b, Setting first, Setting last)
{
    for (Setting setting = first; setting <= last; setting++)
        if (strcmp(settings_get(a, setting).text, settings_get(b, setting).text) != 0)
            return true;
    return false;
}

static bool set_name(Settings *settings, const char *text, Problem *problem)
{
    char name[NAME_SIZE] = "";
    if (text[strspn(text, " ")] && !address_accept_name(text, name, problem))
        return false;
    if (strstr(name, " ;")) /* the file would read the rest as a comment */
        return problem_set(problem, "A saved name can't have a space before a semicolon.");
    TEXT_COPY(settings->name, name);
    return true;
}

bool settings_set(Settings *settings, Setting setting, const char *text, const char *called,
                  Problem *problem)
{
    if (setting == SETTING_NAME)
        return set_name(settings, text, problem);
    if (!setting_is_key(setting))
        return options_choose(called, text, specs[setting].words, specs[setting].word_count,
                              &settings->words[setting], problem);
    Key key = key_choice_read(text);
    if (!key)
        return problem_set(problem,
                           "%s takes one character, or up, left, down, right, space or semicolon.",
                           called);
    key_choices_set(&settings->keys, setting_job(setting), key);
    return true;
}

/* The volume stops at its ends, where going round would leap from soft to loud. */
void settings_turn(Settings *settings, Setting setting, int step)
{
    int count = specs[setting].word_count;
    int place = settings->words[setting] + step;
    settings->words[setting] =
        setting == SETTING_VOLUME ? clamp_int(place, 0, count - 1) : (place + count) % count;
}
