/* The menu's Settings page: a row for each setting, and a last one that puts the keys back. */
#pragma once

#include "client/model/field.h"
#include "client/model/profile/settings.h"

enum { SETTINGS_RESET_ROW = SETTING_COUNT, SETTINGS_ROW_COUNT };

/* Zero it, and set the first three. */
typedef struct {
    Settings settings;
    const char *login_name;
    const char *overrides[SETTING_FIRST_KEY]; /* what a flag says for this run, or NULL */

    int row;
    bool editing; /* the row takes the next key, or the name is being typed */
    Field typed_name;
    Problem problem, notice; /* about the last key; the caller may set the first */
} SettingsPage;

/* False for a key that closes the page. */
bool settings_page_press(SettingsPage *page, Key key);
