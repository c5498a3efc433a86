/* The settings on disk: $XDG_CONFIG_HOME/pacmates/settings.ini. */
#pragma once

#include "client/model/profile/settings.h"
#include "common/base/buffer.h"

/* What can't be read keeps its usual value. Each fault is printed on standard error, and the first
 * is left in `fault` too, which is otherwise emptied. */
Settings settings_file_load(Problem *fault);
/* Writes what differs between the two into the file as it now is. */
bool settings_file_save(const Settings *before, const Settings *after, Problem *problem);

/* Settings as the text of an INI file, which its owner may have written by hand. */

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
