/* Settings as the text of an INI file, which its owner may have written by hand. */
#pragma once

#include "client/model/profile/settings.h"
#include "common/base/buffer.h"

enum { MAX_SETTINGS_FAULTS = 8 };

typedef struct {
    int count; /* which may be more than are kept */
    struct {
        int line;
        Problem cause;
    } list[MAX_SETTINGS_FAULTS];
} SettingsFaults;

/* A bad line changes nothing, and is added to the zeroed `faults`. */
Settings settings_ini_read(const char *text, SettingsFaults *faults);

/* Appends `text` to `out`, with what differs from `before` in `after` written into it. Every other
 * line stays as it is, except that a bad one for such a setting becomes a comment. */
void settings_ini_edit(const char *text, const Settings *before, const Settings *after,
                       Buffer *out);
